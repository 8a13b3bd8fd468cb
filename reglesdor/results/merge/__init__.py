"""From many laptops' exports to one `Results`."""
