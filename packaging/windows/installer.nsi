; The new program is made ready beside the old one, then swapped with it: a failure leaves the old one whole.
!include common.nsh
!include MUI2.nsh
!include FileFunc.nsh
!include options.nsh
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\reglesdor"
!define CURRENT "$INSTDIR\${PROGRAM}"
!define NEW "$INSTDIR\reglesdor-nouveau"
!define OLD "$INSTDIR\reglesdor-ancien"
!define UNINSTALLER "Désinstaller le jeu.exe"
!define DATA "$LOCALAPPDATA\reglesdor"
!define ALREADY_EXISTS 183

SetCompressor lzma
AllowSkipFiles off
InstallDir "$LOCALAPPDATA\Programs\reglesdor"
InstallDirRegKey HKCU "${KEY}" InstallLocation
BrandingText "Version ${VERSION}"
ShowInstDetails nevershow
Var Pack

!define MUI_ICON "${ART}/icon.ico"
!define MUI_UNICON "${ART}/icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ART}/side.bmp"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight
!define MUI_WELCOMEPAGE_TITLE "${TITLE}"
!define MUI_WELCOMEPAGE_TEXT "Le jeu va s’installer sur cet ordinateur, pour vous. Il ne demande ni droits d’administrateur, ni connexion à Internet.$\n$\nS’il est déjà installé, il sera fermé puis mis à jour. Vos parties, vos contenus et vos réglages sont conservés.$\n$\nCliquez sur « Installer »."
!insertmacro MUI_PAGE_WELCOME
!define MUI_PAGE_HEADER_SUBTEXT "Cela peut prendre quelques minutes."
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "Le jeu est installé"
!define MUI_FINISHPAGE_TEXT "Pour jouer, double-cliquez sur le dé doré de votre Bureau, « ${TITLE} ». Le jeu s’ouvre dans votre navigateur."
!define MUI_FINISHPAGE_RUN "$INSTDIR\${LAUNCHER}"
!define MUI_FINISHPAGE_RUN_TEXT "Lancer le jeu maintenant"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Le jeu va être retiré de cet ordinateur. Vos parties, vos contenus et vos réglages ne seront pas supprimés."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE French

!macro Fail code text
  SetOutPath $TEMP
  RMDir /r "${NEW}"
  MessageBox MB_ICONSTOP "${text}" /SD IDOK
  SetErrorLevel ${code}
  Quit
!macroend

; Sets the error flag if it fails. An antivirus may hold a file for a moment.
!macro Move from to
  ${For} $9 1 20
    ClearErrors
    Rename "${from}" "${to}"
    ${IfNot} ${Errors}
      ${Break}
    ${EndIf}
    Sleep 500
    SetErrors
  ${Next}
!macroend

; Leaves "0" in $0 if it succeeds.
!macro Python folder arguments
  StrCpy $0 "?"
  ExecWait '"${folder}\pythonw.exe" ${arguments}' $0
!macroend

; An option that is not given leaves what an earlier installation preset. Sets $8 to 1 if it fails.
!macro Preset option key
  StrCpy $0 "${option}"
  Call Option
  ${IfNot} ${Errors}
    ${IfNot} ${FileExists} "$INSTDIR\${FOLDERS}"
      FileOpen $2 "$INSTDIR\${FOLDERS}" w
      FileWriteUTF16LE /BOM $2 "" ; or else Windows would write the paths in its own code page
      FileClose $2
    ${EndIf}
    WriteINIStr "$INSTDIR\${FOLDERS}" dossiers ${key} $1
    ${IfThen} ${Errors} ${|} StrCpy $8 1 ${|}
  ${EndIf}
!macroend

Function .onInit
  System::Call 'kernel32::CreateMutexW(p 0, i 0, w "Local\reglesdor-installing") p .r0 ?e'
  Pop $0
  ${If} $0 = ${ALREADY_EXISTS}
    MessageBox MB_ICONINFORMATION "L’installation est déjà ouverte dans une autre fenêtre." /SD IDOK
    SetErrorLevel 6
    Quit
  ${EndIf}
  StrCpy $0 "/PACK="
  Call Option
  ${IfNot} ${Errors}
    System::Call 'kernel32::GetFullPathNameW(w r1, i ${NSIS_MAX_STRLEN}, w .r2, p 0)'
    StrCpy $Pack $2
    ${GetFileExt} $Pack $2
    ${Switch} $2
      ${Case} reglesdor
      ${Case} xlsx
      ${Case} ods
      ${Case} csv
      ${Case} toml
        ${IfThen} ${FileExists} $Pack ${|} Return ${|}
    ${EndSwitch}
    MessageBox MB_ICONSTOP "Ce fichier est introuvable, ou n’est pas un contenu du jeu : $1" /SD IDOK
    SetErrorLevel 3
    Quit
  ${EndIf}
FunctionEnd

Section
  SetDetailsPrint textonly
  DetailPrint "Copie des fichiers…"
  SetDetailsPrint none
  RMDir /r "${NEW}"
  ClearErrors
  SetOutPath "${NEW}"
  ${IfNot} ${Errors}
    File /r "${PYTHON}/*"
    File /r "${GAME}/*"
    SetCompress off
    File "${LIBRARIES}/*.tar.xz"
    SetCompress auto
  ${EndIf}
  ${If} ${Errors}
    !insertmacro Fail 4 "Le jeu ne peut pas être copié dans $INSTDIR. Vérifiez qu’il reste 500 Mo libres sur le disque."
  ${EndIf}
  SetOutPath $INSTDIR
  !insertmacro Python "${NEW}" "-m maintenance unpack"
  ${If} $0 == 0
    !insertmacro Python "${NEW}" '-c "import reglesdor.server.desktop"'
  ${EndIf}
  ${If} $0 != 0
    !insertmacro Fail 4 "L’installation n’a pas abouti, et rien n’a été modifié. Vérifiez qu’il reste 500 Mo libres sur le disque. Sinon, demandez à votre service informatique d’autoriser les programmes du dossier $INSTDIR."
  ${EndIf}

  ${If} $Pack != ""
    ${GetParent} $Pack $0
  ${AndIf} $0 != "$INSTDIR\${PRELOAD}"
    ${GetFileName} $Pack $0
    CreateDirectory "$INSTDIR\${PRELOAD}"
    StrCpy $1 $Pack
    StrCpy $2 "$INSTDIR\${PRELOAD}\$0"
    System::Call 'kernel32::CopyFileW(w r1, w r2, i 0) i .r0'
    ${If} $0 = 0
      !insertmacro Fail 3 "Ce contenu n’a pas pu être copié : $Pack"
    ${EndIf}
    SetFileAttributes $2 NORMAL ; from a read-only share, it could not be replaced next time
  ${EndIf}

  StrCpy $8 0
  !insertmacro Preset "/SHARED=" partage
  !insertmacro Preset "/NAMES=" noms
  ${If} $8 = 1
    !insertmacro Fail 4 "Ce fichier n’a pas pu être écrit : $INSTDIR\${FOLDERS}"
  ${EndIf}

  ${If} ${FileExists} "${CURRENT}\*"
    !insertmacro Python "${NEW}" '-m maintenance stop "${CURRENT}"'
    RMDir /r "${OLD}"
    !insertmacro Move "${CURRENT}" "${OLD}"
    ${If} ${Errors}
      !insertmacro Fail 5 "L’ancienne version est encore ouverte, et a été conservée. Redémarrez l’ordinateur, puis recommencez l’installation."
    ${EndIf}
  ${EndIf}
  !insertmacro Move "${NEW}" "${CURRENT}"
  ${If} ${Errors}
    Rename "${OLD}" "${CURRENT}"
    !insertmacro Fail 5 "L’installation n’a pas abouti, et rien n’a été modifié. Redémarrez l’ordinateur, puis recommencez."
  ${EndIf}
  RMDir /r "${OLD}"

  ClearErrors
  File "/oname=${LAUNCHER}" "${ART}/launcher.exe"
  File "${ART}/${COMMAND}"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${KEY}" DisplayName "${TITLE}"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\${LAUNCHER}"
  WriteRegStr HKCU "${KEY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1
  CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "$INSTDIR\${LAUNCHER}"
  CreateShortcut "$DESKTOP\${TITLE}.lnk" "$INSTDIR\${LAUNCHER}"
  ${If} ${Errors}
    !insertmacro Fail 7 "Le jeu est installé, mais il peut manquer un raccourci. Vous le trouverez ici : $INSTDIR\${LAUNCHER}"
  ${EndIf}
  CreateDirectory "$INSTDIR\${PRELOAD}"
SectionEnd

; NSIS itself gives up on a file that it cannot write, as on a full disk.
Function .onInstFailed
  !insertmacro Fail 4 "L’installation n’a pas abouti. Vérifiez qu’il reste 500 Mo libres sur le disque."
FunctionEnd

Section Uninstall
  SetOutPath $TEMP
  ${If} ${FileExists} "${CURRENT}\*"
    !insertmacro Python "${CURRENT}" '-m maintenance stop "${CURRENT}"'
    RMDir /r "${OLD}"
    !insertmacro Move "${CURRENT}" "${OLD}"
    ${If} ${Errors}
      !insertmacro Fail 5 "Le jeu est encore ouvert. Redémarrez l’ordinateur, puis recommencez."
    ${EndIf}
  ${EndIf}
  RMDir /r "${OLD}"
  RMDir /r "${NEW}"
  Delete "$INSTDIR\${LAUNCHER}"
  Delete "$INSTDIR\${COMMAND}"
  Delete "$INSTDIR\${UNINSTALLER}"
  Delete "$SMPROGRAMS\${TITLE}.lnk"
  Delete "$DESKTOP\${TITLE}.lnk"
  DeleteRegKey HKCU "${KEY}"
  ; These two go only if they are empty.
  RMDir "$INSTDIR\${PRELOAD}"
  RMDir $INSTDIR
  ReadEnvStr $0 REGLESDOR_DATA
  ${IfThen} $0 == "" ${|} StrCpy $0 "${DATA}" ${|}
  MessageBox MB_ICONINFORMATION "Le jeu est désinstallé. Vos parties, vos contenus et vos réglages sont restés dans ce dossier :$\n$\n$0" /SD IDOK
  SetAutoClose true
SectionEnd
