"""The picture that an audience sees. It is drawn from the viewer's view alone, and takes no orders."""
