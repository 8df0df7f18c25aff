//! Tests of the command line and of the window.

mod addresses;
mod auto_tiling;
mod canvas;
mod catalog;
mod commands;
mod desk;
mod files;
mod first_hour;
mod height;
mod in_a_game;
mod large;
mod loaders;
mod mock_server;
#[cfg(target_os = "linux")]
mod nginx;
mod own_level;
mod painting;
mod panels;
#[cfg(target_os = "linux")]
mod real_window;
mod replacing;
mod rooms;
mod safety;
mod scenarios;
#[cfg(target_os = "linux")]
mod server;
#[cfg(target_os = "linux")]
mod system_calls;
mod tile_editing;
mod tiled_peer;
mod toolset;
mod views;
