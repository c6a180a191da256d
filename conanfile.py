"""The Conan recipe: the libraries, without the command."""
# mypy: disable-error-code="import-not-found, import-untyped"
# mypy: allow-subclassing-any

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout


class Rondo(ConanFile):
    name = "rondo"
    description = "Reads and writes RON (Rusty Object Notation)"
    license = "MIT"
    package_type = "library"
    settings = ("os", "arch", "compiler", "build_type")
    exports_sources = (
        "CMakeLists.txt",
        "LICENSE",
        "README.md",
        *(f"{name}/*" for name in ("base", "cmake", "docs", "examples", "io", "model", "parser")),
    )
    # There is no option fPIC: the static libraries are always position-independent.
    options: Any = {"shared": [True, False], "model": [True, False]}
    default_options: Any = {"shared": False, "model": True}

    def set_version(self) -> None:
        text = (Path(self.recipe_folder) / "CMakeLists.txt").read_text(encoding="utf-8")
        self.version = re.findall(r"project\(rondo VERSION (\S+)", text)[0]

    def requirements(self) -> None:
        self.requires("fast_float/[>=3.9]", visible=False)
        self.requires("rapidjson/1.1.0", visible=False)
        if self.options.model:
            self.requires("xxhash/[>=0.8.1 <1]", visible=False)
            self.requires("abseil/[>=20220623]")
            self.requires("zlib/[>=1.2.11 <2]")

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables.update(
            RONDO_BUILD_MODEL=bool(self.options.model),
            RONDO_BUILD_JSON=True,
            RONDO_BUILD_CLI=False,
            RONDO_BUILD_TESTS=False,
            FETCHCONTENT_FULLY_DISCONNECTED=True,
        )
        toolchain.generate()
        CMakeDeps(self).generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        # Rondo's own CMake package knows its components, and what each one links.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/rondo"]
