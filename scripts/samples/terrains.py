"""The names of the starter catalog's terrains."""

DEEP = "Deep water"
SHALLOW = "Shallow water"
BEACH = "Beach"
DESERT = "Desert"
PLAINS = "Plains"
SWAMP = "Swamp"
GRASS = "Grass"
TUNDRA = "Tundra"
JUNGLE = "Jungle"
FOREST = "Forest"
HILLS = "Hills"
MOUNTAINS = "Mountains"
SNOW = "Snow"

WATER = (DEEP, SHALLOW)
LAND = (BEACH, DESERT, PLAINS, SWAMP, GRASS, TUNDRA, JUNGLE, FOREST, HILLS, MOUNTAINS, SNOW)
TALL = (JUNGLE, FOREST, MOUNTAINS)
