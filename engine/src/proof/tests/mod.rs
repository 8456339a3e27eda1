mod exactness;
mod forgeries;
