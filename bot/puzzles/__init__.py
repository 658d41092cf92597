"""One folder for each puzzle, behind `protocol`. `registry` lists them."""
