# SPDX-License-Identifier: Apache-2.0

"""Maven only fetches libraries here: calling javac directly is several times quicker."""

import hashlib
import json
import os
import re
import tempfile
from functools import cache
from pathlib import Path

from sdkloom import ir
from sdkloom.targets.java.client import is_optional
from sdkloom.targets.java.spelling import Types, component, method, package_of
from tests.toolchains import installed, require, run

JACKSON = "com.fasterxml.jackson.core:jackson-databind:2.23.0"
QUICK_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
STRICT = ("-Xlint:all", "-Xdoclint:all,-missing", "-Werror")

_built = {}


def jdk(program):
    return require(program, "a JDK, 17 or later")


def maven(*arguments, cwd):
    options = f"{os.environ.get('MAVEN_OPTS', '')} {' '.join(QUICK_JVM)}"
    return run(
        require("mvn", "Maven"), "-B", "-q", *arguments, cwd=cwd, env={"MAVEN_OPTS": options}
    )


def jars(*libraries):
    """These `group:artifact:version` libraries and all that they need."""

    def install(folder):
        entry = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
        (folder / "pom.xml").write_text(
            "<project><modelVersion>4.0.0</modelVersion>"
            "<groupId>tests</groupId><artifactId>jars</artifactId><version>1</version><dependencies>"
            + "".join(entry.format(*library.split(":")) for library in libraries)
            + "</dependencies></project>"
        )
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies"
        maven(goal, "-DoutputDirectory=lib", cwd=folder)

    name = "-".join(library.split(":", 1)[1].replace(":", "-") for library in libraries)
    return sorted((installed(name, install) / "lib").glob("*.jar"))


@cache
def _scratch():
    return tempfile.TemporaryDirectory(prefix="sdkloom-java-")


def compile_sources(sources, classpath, options=STRICT):
    """The classpath with these sources' classes in front. The same input is compiled only once."""
    sources = sorted(sources)
    digest = hashlib.sha256(repr((classpath, options)).encode())
    for source in sources:
        digest.update(source.name.encode() + source.read_bytes())
    if (key := digest.hexdigest()) not in _built:
        classes = Path(tempfile.mkdtemp(dir=_scratch().name))
        listing = classes.with_suffix(".txt")
        listing.write_text("\n".join(json.dumps(str(source)) for source in sources))
        quick = [f"-J{option}" for option in QUICK_JVM]
        paths = ("-cp", os.pathsep.join(map(str, classpath)), "-d", classes)
        run(
            jdk("javac"),
            *quick,
            "-proc:none",
            "-encoding",
            "UTF-8",
            *options,
            *paths,
            f"@{listing}",
        )
        _built[key] = classes
    return [_built[key], *classpath]


def build(package):
    """The classpath of the compiled package."""
    return compile_sources((package / "src/main/java").rglob("*.java"), jars(JACKSON))


def java(classpath, *arguments):
    return [jdk("java"), *QUICK_JVM, "-cp", os.pathsep.join(map(str, classpath)), *arguments]


def check(package):
    build(package)


def compile_programs(classpath, programs):
    """The classpath with the programs, and the main class of each."""
    folder = Path(tempfile.mkdtemp(dir=_scratch().name))
    mains = []
    for index, program in enumerate(programs):
        name = re.search(r"^public (?:final )?class (\w+)", program, re.MULTILINE)[1]
        (folder / f"p{index}").mkdir()
        (folder / f"p{index}/{name}.java").write_text(f"package p{index}; {program}", "utf-8")
        mains.append(f"p{index}.{name}")
    # An example may show a deprecated operation.
    options = ("-Xlint:all,-deprecation", "-Werror")
    return compile_sources(
        folder.rglob("*.java"), classpath, options
    ) if mains else classpath, mains


def check_programs(package, programs):
    compile_programs(build(package), programs)


def run_program(package, program):
    classpath, mains = compile_programs(build(package), [program])
    return run(*java(classpath, *mains))


def build_driver(package, target, apis):
    """The driver finds the generated methods by reflection, from a table of their names."""
    table = Path(tempfile.mkdtemp(dir=_scratch().name)) / "driver.json"
    root = target.package.name
    table.write_text(json.dumps({api.name: _names(Types(api), root) for api in apis}))
    source = table.with_name("Driver.java")
    text = Path(__file__).with_name("Driver.java").read_text("utf-8")
    source.write_text(text.replace("import runtime.", f"import {root}.runtime."), "utf-8")
    return java(compile_sources([source], build(package)), "Driver", table)


def _names(types, root):
    package = f"{root}.{package_of(types.api.name)}"

    def described(type_):
        match type_:
            case ir.Nullable(inner) | ir.ListOf(inner) | ir.MapOf(inner):
                return [type(type_).__name__, described(inner)]
            case ir.Ref(name):
                return ["Ref", f"{package}.{types.declared[name]}"]
        return type_ and ["Scalar", types.codec(type_).removeprefix("Codecs.")]

    def declared(item):
        fields, variants = getattr(item, "fields", None), getattr(item, "variants", ())
        return {
            "name": item.name,
            "fields": fields
            and {f.wire_name: f.constant is None and component(f.name) for f in fields},
            "variants": {
                f"{package}.{types.variant(item, v).replace('.', '$')}": v.name for v in variants
            },
        }

    def operation(group, op):
        params = types.params.get((group.name, op.name))
        return {
            "group": group.name and method(group.name),
            "method": method(op.name),
            "pages": op.pages_name and method(op.pages_name),
            "positional": {p.name: described(p.type) for p in op.path_parameters},
            "body": op.body and described(op.body.type),
            "params": params and f"{package}.{params}",
            "named": {p.name: [component(p.name), described(p.type)] for p in op.named_parameters},
            "result": described(op.result.type),
            "mayBeNull": is_optional(op.result) and isinstance(op.result.type, ir.Nullable),
            "item": op.pagination and described(op.pagination.item_type),
            "errors": {reply.status: described(reply.type) for reply in op.errors if reply.type},
        }

    api = types.api
    return {
        "client": f"{package}.{types.client}",
        "schemas": {name: described(type_) for name, type_ in api.schemas.items()},
        "classes": {
            f"{package}.{types.declared[name]}": declared(item)
            for name, item in api.declarations.items()
        },
        "operations": {
            f"{group.name}.{op.name}": operation(group, op)
            for group in api.groups
            for op in group.operations
        },
    }
