"""What the console needs of the machine that it runs on: folders, files, signals and time."""
