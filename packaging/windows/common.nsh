; build.py defines VERSION, PROGRAM, ART and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
!define TITLE "Le jeu des règles d’or"
!define LAUNCHER "Lancer le jeu.exe"
!define COMMAND "reglesdor.cmd"
!define PRELOAD "Contenus fournis"
!define FOLDERS "Dossiers.ini" ; the game finds it through REGLESDOR_FOLDERS
!include LogicLib.nsh

Name "${TITLE}"
OutFile "${OUTPUT}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=1036 ProductName "${TITLE}"
VIAddVersionKey /LANG=1036 FileDescription "${TITLE}"
VIAddVersionKey /LANG=1036 FileVersion "${VERSION}"
VIAddVersionKey /LANG=1036 LegalCopyright ""
