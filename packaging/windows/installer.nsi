; Installs rwxview for one user, so that it needs no administrator. scripts/package defines:
;   VERSION         the version, such as 1.2.3
;   FILES           the folder that holds what is to be installed
;   REMOVE_FILES    a script that deletes exactly those files from $INSTDIR
;   OUTPUT          the installer to write

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
; The two programs are nearly the same. A dictionary that holds all of one stores the other almost for free.
SetCompressor /SOLID lzma
SetCompressorDictSize 48

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include user-path.nsh

!define CLASSES "Software\Classes"
!define APPLICATION_KEY "${CLASSES}\Applications\rwxview-window.exe"
!define FOLDER_MENU_KEY "${CLASSES}\Directory\shell\rwxview"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\rwxview"
!define WINDOW_PROGRAM "$INSTDIR\rwxview-window.exe"
!define OPEN_COMMAND '"${WINDOW_PROGRAM}" "%1"'

Name "rwxview"
BrandingText "rwxview ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\rwxview"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "rwxview"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "rwxview installer"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "The rwxview authors, under the MIT license"

!define MUI_ICON "rwxview.ico"
!define MUI_UNICON "rwxview.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "sidebar.bmp"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "${WINDOW_PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "rwxview will be removed from this folder. Your models and settings are kept."
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; Makes a double-click open files with this extension, and remembers which file type they had before.
!macro Associate EXTENSION DESCRIPTION
    WriteRegStr HKCU "${CLASSES}\rwxview.${EXTENSION}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${CLASSES}\rwxview.${EXTENSION}\DefaultIcon" "" "${WINDOW_PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\rwxview.${EXTENSION}\shell\open\command" "" '${OPEN_COMMAND}'
    WriteRegStr HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids" "rwxview.${EXTENSION}" ""
    ReadRegStr $0 HKCU "${CLASSES}\.${EXTENSION}" ""
    ${If} $0 != "rwxview.${EXTENSION}"
        WriteRegStr HKCU "${CLASSES}\rwxview.${EXTENSION}" "PreviousFileType" $0
        WriteRegStr HKCU "${CLASSES}\.${EXTENSION}" "" "rwxview.${EXTENSION}"
    ${EndIf}
!macroend

; Gives the extension its previous file type back, unless another program has taken it over since.
!macro Dissociate EXTENSION
    ReadRegStr $0 HKCU "${CLASSES}\.${EXTENSION}" ""
    ${If} $0 == "rwxview.${EXTENSION}"
        ReadRegStr $0 HKCU "${CLASSES}\rwxview.${EXTENSION}" "PreviousFileType"
        ${If} $0 == ""
            DeleteRegValue HKCU "${CLASSES}\.${EXTENSION}" ""
        ${Else}
            WriteRegStr HKCU "${CLASSES}\.${EXTENSION}" "" $0
        ${EndIf}
    ${EndIf}
    DeleteRegValue HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids" "rwxview.${EXTENSION}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\.${EXTENSION}"
    DeleteRegKey HKCU "${CLASSES}\rwxview.${EXTENSION}"
!macroend

; Windows cannot replace or delete a program while it runs. Opening the file for writing shows whether it does.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "rwxview is running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            Abort "Nothing was changed, because rwxview is running."
        ${EndIf}
    ${Loop}
!macroend

Section "rwxview, with a Start menu entry"
    SectionIn RO
    !insertmacro WaitUntilClosed "rwxview.exe"
    !insertmacro WaitUntilClosed "rwxview-window.exe"
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; The shortcut starts the program in this folder, and so the first file dialog opens there.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\rwxview.lnk" "${WINDOW_PROGRAM}"

    ; This lists the program under "Open with", and changes nothing about what a double-click on a zip does.
    WriteRegStr HKCU "${APPLICATION_KEY}\shell\open\command" "" '${OPEN_COMMAND}'
    WriteRegStr HKCU "${APPLICATION_KEY}\SupportedTypes" ".rwx" ""
    WriteRegStr HKCU "${APPLICATION_KEY}\SupportedTypes" ".xpgl" ""
    WriteRegStr HKCU "${APPLICATION_KEY}\SupportedTypes" ".zip" ""

    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "rwxview"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "${WINDOW_PROGRAM},0"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "The rwxview authors"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" $0
SectionEnd

Section "Open .rwx and .xpgl files on a double-click"
    !insertmacro Associate "rwx" "RenderWare script"
    !insertmacro Associate "xpgl" "XPGL model"
    ${RefreshShellIcons}
SectionEnd

Section "Add the rwxview command to PATH"
    !insertmacro AddToUserPath "$INSTDIR"
SectionEnd

Section /o 'Add "Browse with rwxview" to the menu of folders'
    WriteRegStr HKCU "${FOLDER_MENU_KEY}" "" "Browse with rwxview"
    WriteRegStr HKCU "${FOLDER_MENU_KEY}" "Icon" "${WINDOW_PROGRAM},0"
    WriteRegStr HKCU "${FOLDER_MENU_KEY}\command" "" '${OPEN_COMMAND}'
SectionEnd

Section "Uninstall"
    !insertmacro WaitUntilClosed "rwxview.exe"
    !insertmacro WaitUntilClosed "rwxview-window.exe"

    ; Files are deleted by name and folders only when empty, so that whatever the user has put there stays.
    !include "${REMOVE_FILES}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\rwxview.lnk"

    !insertmacro Dissociate "rwx"
    !insertmacro Dissociate "xpgl"
    !insertmacro RemoveFromUserPath "$INSTDIR"
    DeleteRegKey HKCU "${APPLICATION_KEY}"
    DeleteRegKey HKCU "${FOLDER_MENU_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ${un.RefreshShellIcons}
SectionEnd
