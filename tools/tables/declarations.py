"""C++ source -> what its headers declare, through libclang."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from clang.cindex import AccessSpecifier, Cursor, CursorKind, Diagnostic, Index, TranslationUnit, TypeKind, conf

from .places import ToolError

RECORDS = (CursorKind.STRUCT_DECL, CursorKind.UNION_DECL, CursorKind.CLASS_DECL)
OTHER_KINDS = {
    CursorKind.FUNCTION_TEMPLATE: "function",
    CursorKind.CLASS_TEMPLATE: "type",
    CursorKind.TYPE_ALIAS_TEMPLATE_DECL: "type",
    CursorKind.VAR_DECL: "constant",
    CursorKind.NAMESPACE_ALIAS: "namespace",
    CursorKind.USING_DECLARATION: "type",
}


@dataclass(frozen=True)
class Signature:
    result: str
    parameters: tuple[str, ...]
    required: int  # Those without a default.
    device_only: bool


@dataclass
class Declaration:
    """Everything that is declared under one name: overloads, or a tag and its typedef."""

    name: str
    kind: str  # function, type, constant, macro or namespace
    file: str
    is_tag: bool = False
    value: int | None = None
    enum: str = ""  # The enum that a constant belongs to, or that a type stands for.
    alias: str = ""  # The name that a macro stands for.
    members: list[str] = field(default_factory=list)
    functions: list[str] = field(default_factory=list)  # The public static ones of a class.
    signatures: list[Signature] = field(default_factory=list)


Declarations = dict[str, Declaration]


def members_of(record: Cursor) -> Iterator[str]:
    for member in record.type.get_fields():
        if member.spelling.isidentifier():
            yield member.spelling
        elif member.type.get_canonical().kind == TypeKind.RECORD:
            yield from members_of(member.type.get_canonical().get_declaration())


def static_functions_of(record: Cursor) -> Iterator[str]:
    for member in record.get_children():
        is_function = member.kind in (CursorKind.CXX_METHOD, CursorKind.FUNCTION_TEMPLATE)
        if is_function and member.is_static_method() and member.access_specifier == AccessSpecifier.PUBLIC:
            yield member.spelling


def has_default(parameter: Cursor) -> bool:
    """Not read from tokens, because CUDA hides its defaults in a macro. An array's size is an expression too."""
    expressions = sum(child.kind.is_expression() for child in parameter.get_children())
    return bool(expressions > parameter.type.spelling.count("["))


def signature_of(function: Cursor) -> Signature:
    parameters = list(function.get_arguments())
    defaulted = [has_default(parameter) for parameter in parameters]
    attributes = {child.kind for child in function.get_children()}
    device_only = CursorKind.CUDADEVICE_ATTR in attributes and CursorKind.CUDAHOST_ATTR not in attributes
    types = tuple(parameter.type.spelling for parameter in parameters)
    return Signature(function.result_type.spelling, types, [*defaulted, True].index(True), device_only)


def integer_value(text: str) -> int | None:
    """The value of `0x10u` or `(1 << 4)`."""
    number = r"(-?(?:0[xX][0-9a-fA-F]+|[1-9][0-9]*|0))[uUlL]*"
    found = re.fullmatch(rf"\(*{number}(?:<<{number})?\)*", text)
    return int(found[1], 0) << int(found[2] or "0", 0) if found else None


class Collector:
    def __init__(self, folder: Path, with_signatures: bool) -> None:
        self.prefix = f"{folder}/"
        self.with_signatures = with_signatures
        self.found: Declarations = {}

    def visit(self, parent: Cursor, scope: str = "") -> None:
        for cursor in parent.get_children():
            kind = cursor.kind
            if kind == CursorKind.LINKAGE_SPEC:
                self.visit(cursor, scope)
            elif kind != CursorKind.MACRO_INSTANTIATION and (file := cursor.location.file):
                path = os.path.normpath(file.name)
                if path.startswith(self.prefix):
                    self.collect(cursor, scope, path.removeprefix(self.prefix))

    def add(self, name: str, kind: str, file: str) -> Declaration:
        declaration = Declaration(name, kind, file)
        named = all(part.isidentifier() for part in name.split("::"))
        return self.found.setdefault(name, declaration) if named else declaration

    def collect(self, cursor: Cursor, scope: str, file: str) -> None:
        kind, name = cursor.kind, scope + cursor.spelling
        if kind == CursorKind.MACRO_DEFINITION:
            body = [token.spelling for token in cursor.get_tokens()][1:]
            macro = self.add(name, "macro", file)
            macro.value = integer_value("".join(body))
            macro.alias = self.alias_in(body)
        elif kind == CursorKind.FUNCTION_DECL:
            function = self.add(name, "function", file)
            is_specialization = cursor.get_num_template_arguments() > 0
            if (
                self.with_signatures
                and not is_specialization
                and (signature := signature_of(cursor)) not in function.signatures
            ):
                function.signatures.append(signature)
        elif kind == CursorKind.NAMESPACE:
            self.add(name, "namespace", file)
            inline = conf.lib.clang_Cursor_isInlineNamespace(cursor)
            self.visit(cursor, scope if inline or not cursor.spelling else name + "::")
        elif kind in (*RECORDS, CursorKind.ENUM_DECL):
            self.collect_tag(cursor, scope, file)
        elif kind in (CursorKind.TYPEDEF_DECL, CursorKind.TYPE_ALIAS_DECL):
            self.describe_type(
                self.add(name, "type", file), cursor.underlying_typedef_type.get_canonical().get_declaration()
            )
        elif kind in OTHER_KINDS:
            self.add(name, OTHER_KINDS[kind], file)

    @staticmethod
    def alias_in(body: list[str]) -> str:
        """`cuMemAlloc_v2`, or the same inside a macro that picks the per-thread stream's variant."""
        if len(body) == 4 and body[0].startswith("__CUDA") and body[1] == "(":
            return body[2]
        return body[0] if len(body) == 1 and body[0].isidentifier() else ""

    def collect_tag(self, cursor: Cursor, scope: str, file: str) -> None:
        tag = self.add(scope + cursor.spelling, "type", file)
        # libclang names `typedef struct { ... } name` after the typedef, but marks it as anonymous in its USR.
        tag.is_tag |= not re.search(r"@[SUE]A@\w+$", cursor.get_usr())
        self.describe_type(tag, cursor)
        tag.functions += static_functions_of(cursor)
        if cursor.kind == CursorKind.ENUM_DECL and not cursor.is_scoped_enum():
            for child in cursor.get_children():
                if child.kind == CursorKind.ENUM_CONSTANT_DECL:
                    constant = self.add(scope + child.spelling, "constant", file)
                    constant.value, constant.enum = child.enum_value, cursor.spelling

    @staticmethod
    def describe_type(declaration: Declaration, definition: Cursor) -> None:
        if definition.kind == CursorKind.ENUM_DECL:
            declaration.enum = definition.spelling
        elif definition.kind in RECORDS:
            declaration.members = declaration.members or list(members_of(definition))

    def resolve_aliases(self) -> None:
        for macro in self.found.values():
            original = self.found.get(macro.alias)
            if original and original.alias and original is not macro:
                original = self.found.get(original.alias)
            if original and macro.kind == "macro":
                macro.kind, macro.value, macro.signatures = original.kind, original.value, original.signatures
                macro.members, macro.is_tag = original.members, original.is_tag


def parse(source: str, flags: list[str], folder: Path, with_signatures: bool) -> Declarations:
    """The declarations that the source reaches in files under the folder."""
    options = TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD | TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    unit = Index.create().parse("headers.cpp", flags, [("headers.cpp", source)], options)
    errors = [str(diagnostic) for diagnostic in unit.diagnostics if diagnostic.severity >= Diagnostic.Error]
    if errors:
        raise ToolError("\n".join(["cannot parse:", source, *errors[:5]]))
    collector = Collector(folder, with_signatures)
    collector.visit(unit.cursor)
    collector.resolve_aliases()
    return collector.found
