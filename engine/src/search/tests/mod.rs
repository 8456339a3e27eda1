mod answers;
mod counts;
