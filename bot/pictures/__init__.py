"""Values in, pictures out. Each picture is one scene, drawn as SVG, PNG or GIF."""
