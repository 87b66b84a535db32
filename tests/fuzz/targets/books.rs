#![no_main]

sower_fuzz::target!(BOOKS);
