"""matplotlib drawings, as functions that return a Figure. No pyplot state."""
