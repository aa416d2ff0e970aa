# Adds the StemmaGUI in this folder to one user's Start menu, and lets it open .stemma files.
# With -Remove, takes that back. UNTESTED: this script has never been run on Windows.
param([switch]$Remove)
$ErrorActionPreference = "Stop"

$program = Join-Path $PSScriptRoot "stemmagui.exe"
$shortcut = Join-Path ([Environment]::GetFolderPath("Programs")) "StemmaGUI.lnk"
$extension = "HKCU:\Software\Classes\.stemma"
$type = "HKCU:\Software\Classes\StemmaGUI.Project"

if ($Remove) {
    Remove-Item $shortcut, $extension, $type -Recurse -ErrorAction SilentlyContinue
    "StemmaGUI has left the Start menu."
    exit
}

$link = (New-Object -ComObject WScript.Shell).CreateShortcut($shortcut)
$link.TargetPath = $program
$link.Save()
New-Item $extension -Value "StemmaGUI.Project" -Force | Out-Null
New-Item $type -Value "StemmaGUI project" -Force | Out-Null
New-Item "$type\DefaultIcon" -Value "$program,0" -Force | Out-Null
New-Item "$type\shell\open\command" -Value "`"$program`" `"%1`"" -Force | Out-Null
"StemmaGUI is in the Start menu. Keep this folder where it is."
