!include FileFunc.nsh
!include LogicLib.nsh

; Leaves in $1 the value of the option named in $0, such as "/PACK=", or sets the error flag. Uses $2 to $6.
; A script quotes the value and PowerShell the whole argument; NSIS's GetOptions runs on into the next one.
Function Option
  ${GetParameters} $2
  StrCpy $2 "$2 /"
  StrCpy $1 "" ; the argument so far, without its quotes
  StrCpy $3 0 ; 1 between quotes
  ${Do}
    StrCpy $4 $2 1
    StrCpy $2 $2 "" 1
    StrCpy $5 $2 1
    ${IfThen} $5 == '"' ${|} StrCpy $5 $2 1 1 ${|}
    ${If} $4 == ""
      SetErrors
      Return
    ${ElseIf} $4 == '"'
      IntOp $3 1 - $3
    ${ElseIf} "$3$4$5" != "0 /" ; or else the next option starts here
    ${AndIf} "$4$2" != " /" ; the end, even if a quote was left open
      StrCpy $1 $1$4
    ${Else}
      StrLen $5 $0
      StrCpy $6 $1 $5
      ${IfThen} $6 == $0 ${|} ${Break} ${|}
      StrCpy $1 ""
    ${EndIf}
  ${Loop}
  StrCpy $1 $1 "" $5
  ${Do}
    StrCpy $4 $1 "" -1
    ${IfThen} $4 != " " ${|} ${Break} ${|}
    StrCpy $1 $1 -1
  ${Loop}
  ClearErrors
FunctionEnd
