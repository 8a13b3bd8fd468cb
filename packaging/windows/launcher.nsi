; What the icon runs. With PORTABLE defined, the data stays beside it.
!include common.nsh
LoadLanguageFile "${NSISDIR}/Contrib/Language files/French.nlf"
Icon "${ART}/icon.ico"
Caption "${TITLE}"
!define TOLD 2 ; as in reglesdor/server/desktop.py
!define ALREADY_EXISTS 183
!ifdef PORTABLE
  !define REMEDY "Extrayez d’abord tout le fichier zip (clic droit, « Extraire tout »), puis lancez le jeu depuis le dossier extrait."
!else
  !define REMEDY "Installez-le de nouveau : vos parties seront conservées."
!endif

; All is done here, before NSIS would show a window of its own.
Function .onInit
  System::Call 'kernel32::CreateMutexW(p 0, i 0, w "Local\reglesdor-starting") p .r0 ?e'
  Pop $0
  ${If} $0 = ${ALREADY_EXISTS}
    SetErrorLevel 0
    Quit
  ${EndIf}
  Banner::show "${TITLE} démarre…"

  ; As arguments: setting the environment takes a plug-in, which a locked-down laptop may refuse to load.
  StrCpy $1 '--preload "$EXEDIR\${PRELOAD}" --folders "$EXEDIR\${FOLDERS}"'
  !ifdef PORTABLE
    StrCpy $1 '$1 --data "$EXEDIR\Données"'
  !endif
  ; The browser inherits the current folder, and would keep ours from being removed.
  System::Call 'kernel32::SetCurrentDirectoryW(w "$WINDIR")'
  ClearErrors
  ExecWait '"$EXEDIR\${PROGRAM}\pythonw.exe" -m reglesdor.server.desktop $1' $0
  ${If} ${Errors}
    StrCpy $0 1
  ${EndIf}
  Banner::destroy

  ${If} $0 <> 0
  ${AndIf} $0 <> ${TOLD}
    MessageBox MB_ICONSTOP|MB_SETFOREGROUND "Le jeu n’a pas pu démarrer. ${REMEDY}$\n$\nSi cela recommence, demandez à votre service informatique d’autoriser les programmes de ce dossier (code $0) :$\n$EXEDIR" /SD IDOK
  ${EndIf}
  SetErrorLevel $0
  Quit
FunctionEnd

Section
SectionEnd
