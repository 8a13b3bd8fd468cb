"""One module a PDF. `kit` lists them, and imports reportlab only to render one."""
