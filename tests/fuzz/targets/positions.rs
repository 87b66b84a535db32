#![no_main]

sower_fuzz::target!(POSITIONS);
