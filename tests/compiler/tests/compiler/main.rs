mod outside;
mod random;
