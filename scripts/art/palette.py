"""The colours shared by all the art, and how light changes them."""

# The editor replaces this with the colour of whoever owns the piece.
OWNER = "currentColor"

# Warm light and cool shade keep unrelated hues looking lit by one sun.
SUN = "#fff8d6"
SHADE = "#232142"
INK = "#30242e"
WHITE = "#ffffff"

GROUND = {
    "deep-water": "#2f6f9f",
    "shallow-water": "#52a9c0",
    "beach": "#eedba8",
    "desert": "#e6bf7c",
    "plains": "#c3c06b",
    "swamp": "#768f5e",
    "grass": "#8dba5a",
    "tundra": "#a7b298",
    "jungle": "#468c52",
    "forest": "#659b4d",
    "hills": "#9db85e",
    "mountains": "#999a80",
    "snow": "#ecf2f6",
}

FLOOR = {
    "floorboards": "#b98a56",
    "flagstones": "#a9a59c",
    "rock": "#3f3b48",
}

# Foliage and rock come as (shade, body, light).
OAK = ("#3c7542", "#5c9c45", "#8cc257")
LIME = ("#55873e", "#7fb048", "#b1d265")
AMBER = ("#8a8238", "#bcae48", "#e3d06c")
OLIVE = ("#687a3e", "#8b9e49", "#b3c064")
HEATHER = ("#74525a", "#a06e66", "#c4957a")
PINE = ("#265a48", "#39794f", "#5c9f5a")
SPRUCE = ("#2c5a58", "#417a68", "#669d7c")
PALM = ("#256c48", "#3f9a54", "#7fc562")
EMERALD = ("#215f48", "#317f50", "#53a35a")
WILLOW = ("#44633f", "#62844a", "#8ca85c")
GRANITE = ("#6d6c80", "#9a959a", "#c9c1b4")
SANDSTONE = ("#a56a4c", "#c98f5c", "#ebbb80")
BASALT = ("#2f2b3c", "#494457", "#6f6879")
GOLD = ("#c77f1e", "#f7bd35", "#ffeb94")
COPPER = ("#ad4f27", "#ec8540", "#ffc48a")
IRON = ("#454b5e", "#737e94", "#b4bfd0")
FROST = ("#b4c6e2", "#e2ebf5", "#ffffff")

BARK = "#74503a"
TIMBER = "#a9764a"
SAPWOOD = "#f0d197"
PLASTER = "#f8ebcd"
MASONRY = "#ebdec4"
THATCH = "#ddb15c"
SHINGLE = "#a06e4c"
WHEAT = "#f0c64f"
SOIL = "#96693f"
DIRT = "#d6bb84"
PAVING = "#d2c29c"
LAWN = "#97bf5e"
POND = "#62bcd2"
STEEL = "#ccd5df"
SKIN = "#f5c79c"
GLASS = "#46405a"
BONE = "#f4eedb"
CRIMSON = "#d9463f"
COBALT = "#3f7fd0"


def mix(first, second, share):
    """The colour `share` of the way from `first` to `second`."""
    channels = (int(first[at : at + 2], 16) * (1 - share) + int(second[at : at + 2], 16) * share for at in (1, 3, 5))
    return "#" + "".join(f"{round(channel):02x}" for channel in channels)


def tone(colour, light):
    """`colour` in the sun (`light` up to 1) or in the shade (down to -1)."""
    return mix(colour, SUN if light > 0 else SHADE, abs(light))
