; Adds a folder to the user's PATH, and takes it out again.
;
; Strings in NSIS have a fixed greatest length. A longer PATH would be cut short when it is written back, so it is
; never touched.

!include LogicLib.nsh
!include WinMessages.nsh
!include WordFunc.nsh

Var UserPath
Var UserPathWithoutFolder
Var IsUserPathUsable

; Sets the three variables above. The PATH is usable if it still fits in a string with EXTRA added to it.
!macro ReadUserPath FOLDER EXTRA
    StrCpy $IsUserPathUsable "yes"
    ClearErrors
    ReadRegStr $UserPath HKCU "Environment" "Path"

    ; A value that is too long fails to be read just as a missing one does, so look for its name.
    ${If} $UserPath == ""
    ${AndIf} ${Errors}
        StrCpy $0 0
        ${Do}
            EnumRegValue $1 HKCU "Environment" $0
            ${If} $1 == "Path"
                StrCpy $IsUserPathUsable "no"
            ${EndIf}
            IntOp $0 $0 + 1
        ${LoopUntil} $1 == ""
    ${EndIf}

    StrLen $0 "$UserPath${EXTRA}"
    IntOp $0 $0 + 3 ; for two semicolons and the null that ends a string
    ${If} $0 >= ${NSIS_MAX_STRLEN}
        StrCpy $IsUserPathUsable "no"
    ${EndIf}

    ; With a semicolon at each end of both strings, only a whole entry matches.
    ${WordReplace} ";$UserPath;" ";${FOLDER};" ";" "+" $0
    StrCpy $UserPathWithoutFolder $0 -1 1
!macroend

!macro WriteUserPath VALUE
    ${If} "${VALUE}" == ""
        DeleteRegValue HKCU "Environment" "Path"
    ${Else}
        WriteRegExpandStr HKCU "Environment" "Path" "${VALUE}"
    ${EndIf}
    ; Explorer then passes the new value to the consoles that it starts.
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

!macro AddToUserPath FOLDER
    !insertmacro ReadUserPath "${FOLDER}" ";${FOLDER}"
    ${If} $IsUserPathUsable == "no"
        MessageBox MB_ICONINFORMATION "Your PATH is too long for this installer to edit, and was left as it is. \
            To type rwxview in any console, add this folder to it:$\n$\n${FOLDER}" /SD IDOK
    ${ElseIf} $UserPath == ""
        !insertmacro WriteUserPath "${FOLDER}"
    ${ElseIf} $UserPath == $UserPathWithoutFolder
        !insertmacro WriteUserPath "$UserPath;${FOLDER}"
    ${EndIf}
!macroend

!macro RemoveFromUserPath FOLDER
    !insertmacro ReadUserPath "${FOLDER}" ""
    ${If} $IsUserPathUsable == "yes"
    ${AndIf} $UserPath != $UserPathWithoutFolder
        !insertmacro WriteUserPath "$UserPathWithoutFolder"
    ${EndIf}
!macroend
