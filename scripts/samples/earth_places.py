"""What stands on the Earth, at (latitude, longitude). Each continent has one owner."""

# fmt: off
STRUCTURES = {
    "Blue": {  # North America
        "City": [("New York", 40.7, -74), ("Los Angeles", 34.1, -118.2), ("Mexico City", 19.4, -99.1), ("Chicago", 41.9, -87.6)],
        "Town": [
            ("Toronto", 43.7, -79.4), ("Vancouver", 49.3, -123.1), ("San Francisco", 37.8, -122.4),
            ("Houston", 29.8, -95.4), ("Miami", 25.8, -80.2), ("Denver", 39.7, -105),
            ("Atlanta", 33.7, -84.4), ("Montreal", 45.5, -73.6), ("Havana", 23.1, -82.4),
        ],
        "Village": [
            ("Anchorage", 61.2, -149.9), ("Winnipeg", 49.9, -97.1), ("Calgary", 51, -114.1),
            ("Halifax", 44.6, -63.6), ("Nuuk", 64.2, -51.7), ("Panama City", 9, -79.5),
            ("Honolulu", 21.3, -157.9), ("Yellowknife", 62.5, -114.4), ("New Orleans", 30, -90.1),
        ],
        "Farm": [(None, 42, -93), (None, 51, -106), (None, 38.3, -98.5)],
        "Mine": [(None, 47.5, -93), (None, 64, -139.5)],
        "Sawmill": [(None, 53.5, -124), (None, 49, -75)],
        "Lighthouse": [("Cape Race", 46.7, -53.1)],
    },
    "Orange": {  # South America
        "City": [("São Paulo", -23.6, -46.6), ("Buenos Aires", -34.6, -58.4)],
        "Town": [
            ("Rio de Janeiro", -22.9, -43.2), ("Lima", -12, -77), ("Bogotá", 4.7, -74.1),
            ("Santiago", -33.4, -70.7), ("Caracas", 10.5, -66.9), ("Brasília", -15.8, -47.9),
            ("Salvador", -13, -38.5),
        ],
        "Village": [
            ("Manaus", -3.1, -60), ("Quito", -0.2, -78.5), ("La Paz", -16.5, -68.1),
            ("Asunción", -25.3, -57.6), ("Recife", -8.1, -34.9), ("Belém", -1.5, -48.5),
            ("Punta Arenas", -53.2, -70.9),
        ],
        "Farm": [(None, -34.5, -62)],
        "Mine": [(None, -23, -69), (None, -6, -50.3)],
        "Sawmill": [(None, -8, -62)],
        "Lighthouse": [("Cape Horn", -55.5, -67.5)],
    },
    "Purple": {  # Europe
        "City": [("London", 51.5, -0.1), ("Paris", 48.9, 2.4), ("Moscow", 55.8, 37.6), ("Istanbul", 41, 29)],
        "Town": [
            ("Madrid", 40.4, -3.7), ("Rome", 41.9, 12.5), ("Berlin", 52.5, 13.4), ("Vienna", 48.2, 16.4),
            ("Warsaw", 52.2, 21), ("Kyiv", 50.5, 30.5), ("Stockholm", 59.3, 18.1),
            ("St Petersburg", 59.9, 30.3), ("Lisbon", 38.7, -9.1),
        ],
        "Village": [
            ("Athens", 38, 23.7), ("Dublin", 53.3, -6.3), ("Oslo", 59.9, 10.8), ("Reykjavík", 64.1, -21.9),
            ("Bucharest", 44.4, 26.1), ("Murmansk", 69, 33.1), ("Marseille", 43.3, 5.4),
        ],
        "Castle": [("Edinburgh", 56, -3.2)],
        "Farm": [(None, 49, 33.5)],
        "Mine": [(None, 67.7, 20.5), (None, 55, 59.5)],
        "Sawmill": [(None, 63, 28)],
        "Lighthouse": [("Tower of Hercules", 43.4, -8.4)],
    },
    "Yellow": {  # Africa
        "City": [("Cairo", 30, 31.8), ("Lagos", 6.5, 3.4), ("Kinshasa", -4.3, 15.3), ("Johannesburg", -26.2, 28)],
        "Town": [
            ("Nairobi", -1.3, 36.8), ("Addis Ababa", 9, 38.7), ("Cape Town", -33.9, 18.4),
            ("Casablanca", 33.6, -7.6), ("Algiers", 36.8, 3.1), ("Dakar", 14.7, -17.4),
            ("Khartoum", 15.5, 32.6), ("Luanda", -8.8, 13.2), ("Dar es Salaam", -6.8, 39.3),
            ("Abidjan", 5.4, -4),
        ],
        "Village": [
            ("Timbuktu", 16.8, -3), ("Tripoli", 32.9, 13.2), ("Antananarivo", -18.9, 47.5),
            ("Mogadishu", 2, 45.3), ("Lusaka", -15.4, 28.3), ("Windhoek", -22.6, 17.1),
            ("N'Djamena", 12.1, 15), ("Kisangani", 0.5, 25.2),
        ],
        "Farm": [(None, 11.7, 8)],
        "Mine": [(None, -11.7, 26.7)],
        "Sawmill": [(None, 0, 12.5)],
        "Lighthouse": [("Pharos", 31.2, 29.6)],
    },
    "Red": {  # Asia
        "City": [
            ("Tokyo", 35.7, 139.7), ("Beijing", 39.9, 116.4), ("Shanghai", 31.2, 121.5), ("Delhi", 28.6, 77.2),
            ("Mumbai", 19.1, 72.9), ("Jakarta", -6.2, 106.8), ("Tehran", 35.7, 51.4), ("Bangkok", 13.8, 100.5),
            ("Seoul", 37.6, 127),
        ],
        "Town": [
            ("Hong Kong", 22.3, 114.2), ("Singapore", 1.4, 103.8), ("Manila", 14.6, 121), ("Karachi", 24.9, 67),
            ("Dhaka", 23.8, 90.4), ("Chennai", 13.1, 80.3), ("Baghdad", 33.3, 44.4), ("Riyadh", 24.7, 46.7),
            ("Dubai", 25.2, 55.3), ("Tashkent", 41.3, 69.3), ("Chengdu", 30.7, 104.1), ("Osaka", 34.7, 135.5),
            ("Hanoi", 21, 105.8), ("Novosibirsk", 55, 82.9), ("Xi'an", 34.3, 108.9),
        ],
        "Village": [
            ("Ulaanbaatar", 47.9, 106.9), ("Lhasa", 29.7, 91.1), ("Kabul", 34.5, 69.2), ("Vladivostok", 43.1, 131.9),
            ("Yakutsk", 62, 129.7), ("Irkutsk", 52.3, 104.3), ("Anadyr", 64.7, 177.5), ("Colombo", 6.9, 79.9),
            ("Jerusalem", 31.8, 35.2), ("Kashgar", 39.5, 76), ("Aden", 12.8, 45),
        ],
        "Castle": [("Krak des Chevaliers", 34.8, 36.3)],
        "Watchtower": [("Great Wall", 39.8, 98.2), (None, 38.3, 106.5), (None, 39.6, 111.5)],
        "Farm": [(None, 35, 115.5), (None, 30.6, 74.5), (None, 53, 68)],
        "Mine": [(None, 69.2, 88.5), (None, 22.2, 85.3)],
        "Sawmill": [(None, 58, 100)],
    },
    "Teal": {  # Oceania
        "City": [("Sydney", -33.9, 151.2)],
        "Town": [("Melbourne", -37.8, 145), ("Perth", -32, 115.9), ("Brisbane", -27.5, 153), ("Auckland", -36.8, 174.8)],
        "Village": [
            ("Darwin", -12.5, 130.8), ("Adelaide", -34.9, 138.6), ("Alice Springs", -23.7, 133.9),
            ("Port Moresby", -9.4, 147.2), ("Suva", -18.1, 178.4), ("Christchurch", -43.5, 172.6),
            ("Hobart", -42.9, 147.3),
        ],
        "Farm": [(None, -35, 145)],
        "Mine": [(None, -22.5, 118.5)],
        "Lighthouse": [("Cape Leeuwin", -34.4, 115.1)],
    },
    None: {
        "Temple": [
            ("Giza", 29.6, 29.9), ("Angkor", 13.4, 103.9), ("Chichén Itzá", 20.7, -88.6),
            ("Machu Picchu", -13.2, -72.5), ("Persepolis", 29.9, 52.9),
        ],
        "Stone circle": [("Stonehenge", 51.2, -1.8), ("Göbekli Tepe", 37.2, 38.9), ("Great Zimbabwe", -20.3, 30.9)],
        "Obelisk": [("Aksum", 14.1, 38.7), ("Rapa Nui", -27.1, -109.4), ("Karnak", 25.7, 32.7)],
        "Village": [("McMurdo", -77.8, 166.7), ("Vostok", -78.5, 106.8)],
    },
}

UNITS = {  # several kinds in one entry are a stack
    "Blue": [
        ("Infantry Archers", 39, -77.5), ("Cavalry", 44, -102), ("Cavalry", 32, -102), ("Archers", 22, -101),
        ("Ship Ship", 38, -69), ("Ship", 31, -123), ("Ship", 25, -89), ("Ship", 23, -161),
    ],
    "Orange": [
        ("Cavalry Cavalry", -37, -64), ("Infantry", -19, -49), ("Archers", 5, -70),
        ("Ship", -26, -41), ("Ship", -14, -81), ("Ship", -57.5, -63),
    ],
    "Purple": [
        ("Infantry Archers Catapult", 50.5, 10), ("Cavalry", 53, 42), ("Infantry", 38.5, -5.5),
        ("Ship Ship Ship", 47, -11), ("Ship", 36, 18), ("Ship", 57, 3), ("Ship", 30, -38),
    ],
    "Yellow": [
        ("Cavalry", 20, -1), ("Infantry Archers", 27, 28), ("Archers", -4, 34.5), ("Infantry", -29, 23),
        ("Ship", 1, 2), ("Ship", -37, 21), ("Ship", -5, 44),
    ],
    "Red": [
        ("Cavalry Cavalry Archers", 46, 104), ("Infantry Catapult", 37.5, 115), ("Infantry", 24, 78),
        ("Cavalry", 49, 58), ("Catapult", 35, 42),
        ("Ship Ship", 32, 143), ("Ship", 13, 114), ("Ship", 14, 65), ("Ship", 5, 90),
    ],
    "Teal": [("Infantry", -31, 147.5), ("Cavalry", -20, 134), ("Ship", -36, 158), ("Ship", -20, -178)],
}
# fmt: on
