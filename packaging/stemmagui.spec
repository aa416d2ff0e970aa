"""The PyInstaller recipe for all three systems. Only the Linux one has been built and run."""

import shutil
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from stemmagui.runtime.licences import distributions
from stemmagui.version import __version__

ROOT = Path(SPECPATH).parent  # noqa: F821
# Windows and macOS turn it into their own kind of icon, with Pillow.
ICON = None if sys.platform == "linux" else str(ROOT / "resources/icon.png")
PROJECT_TYPE = "org.stemmagui.project"

# Registries name their code in strings, which the analysis cannot follow.
modules = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "stemmagui").rglob("*.py")
}
# numba keys its cache by a kernel's source file, so these stay files.
kernels = [name for name, path in modules.items() if b"runtime.jit import" in path.read_bytes()]

analysis = Analysis(
    [str(ROOT / "stemmagui/__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*modules, *collect_submodules("chardet")],
    datas=[
        (str(ROOT / "resources"), "stemmagui/resources"),
        (str(ROOT / "docs"), "stemmagui/docs"),
        *collect_data_files("anyascii"),
        *collect_data_files("chardet"),
        *(found for one in distributions() for found in copy_metadata(one.name)),
    ],
    # Our libraries use these if they happen to be installed. readline is under the GPL.
    excludes=[
        *("IPython", "PIL", "_pytest", "hypothesis", "matplotlib", "mypy", "pandas", "pydot"),
        *("pygments", "pytest", "readline", "scipy", "setuptools", "tkinter", "yaml"),
    ],
    module_collection_mode=dict.fromkeys(kernels, "py"),
)
# This plugin would mix the GTK of the building system with the settings of the user's.
analysis.binaries = [entry for entry in analysis.binaries if "libqgtk3" not in entry[0]]
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        archive, analysis.scripts, name=name, console=console, icon=ICON, exclude_binaries=True
    )


programs = [program("stemmagui", console=sys.platform == "linux")]
if sys.platform == "win32":  # where a program has either a console or none
    programs.append(program("stemmagui-console", console=True))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="StemmaGUI")

# What a user runs belongs at the top, not among the libraries.
installers = {"linux": "linux", "win32": "windows"}
if sys.platform in installers:
    shutil.copytree(ROOT / "packaging" / installers[sys.platform], folder.name, dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", folder.name)
else:
    BUNDLE(
        folder,
        name="StemmaGUI.app",
        icon=ICON,
        bundle_identifier="org.stemmagui.StemmaGUI",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "StemmaGUI project",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [PROJECT_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": PROJECT_TYPE,
                    "UTTypeDescription": "StemmaGUI project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["stemma"]},
                }
            ],
        },
    )
