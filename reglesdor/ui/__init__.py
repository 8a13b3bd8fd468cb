"""The dashboard. `app.dashboard()` builds it; nothing else here is public."""
