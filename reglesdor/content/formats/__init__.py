"""One module or folder for each file format of packs, quizzes and boards."""
