"""From a picture to meshes: where each grid lies, and its cells straightened."""
