"""The campaign between fights: training, modules, projects, missions and the passing of turns."""
