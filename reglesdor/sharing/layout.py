"""The names in the shared folder. People see them in Explorer, so they are French in every language."""

MARKER = "LISEZ-MOI reglesdor.txt"  # says what the folder is, to people and to `load_results`
EDITIONS = "editions"
RESULTS = "resultats"
SITE_LIST = "sites"  # with the suffix of a workbook or of a CSV file
