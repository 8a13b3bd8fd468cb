"""The game screen: the trainer's controller, and the projector window that follows it."""
