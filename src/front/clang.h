// libclang, loaded on first use: linking to it would cost every command 20 ms. Private to front.
#ifndef DARN_FRONT_CLANG_H
#define DARN_FRONT_CLANG_H

#include "base/base.h"

#include <clang-c/Index.h>

#define CLANG_FUNCTIONS(X)        \
  X(Cursor_Evaluate)              \
  X(Cursor_getArgument)           \
  X(Cursor_getNumArguments)       \
  X(Cursor_getOffsetOfField)      \
  X(Cursor_getStorageClass)       \
  X(Cursor_getVarDeclInitializer) \
  X(Cursor_hasAttrs)              \
  X(Cursor_isAnonymous)           \
  X(Cursor_isAnonymousRecordDecl) \
  X(Cursor_isFunctionInlined)     \
  X(Cursor_isNull)                \
  X(EvalResult_dispose)           \
  X(EvalResult_getAsDouble)       \
  X(EvalResult_getAsLongLong)     \
  X(EvalResult_getKind)           \
  X(Type_getSizeOf)               \
  X(Type_getValueType)            \
  X(Type_visitFields)             \
  X(createIndex)                  \
  X(disposeDiagnostic)            \
  X(disposeIndex)                 \
  X(disposeString)                \
  X(disposeTokens)                \
  X(disposeTranslationUnit)       \
  X(equalCursors)                 \
  X(equalLocations)               \
  X(equalTypes)                   \
  X(getArgType)                   \
  X(getArrayElementType)          \
  X(getArraySize)                 \
  X(getCString)                   \
  X(getCanonicalType)             \
  X(getChildDiagnostics)          \
  X(getCursorBinaryOperatorKind)  \
  X(getCursorDefinition)          \
  X(getCursorExtent)              \
  X(getCursorLinkage)             \
  X(getCursorLocation)            \
  X(getCursorPrettyPrinted)       \
  X(getCursorReferenced)          \
  X(getCursorSpelling)            \
  X(getCursorType)                \
  X(getCursorUnaryOperatorKind)   \
  X(getDiagnostic)                \
  X(getDiagnosticFixIt)           \
  X(getDiagnosticInSet)           \
  X(getDiagnosticLocation)        \
  X(getDiagnosticNumFixIts)       \
  X(getDiagnosticSeverity)        \
  X(getDiagnosticSpelling)        \
  X(getElementType)               \
  X(getEnumConstantDeclValue)     \
  X(getEnumDeclIntegerType)       \
  X(getFieldDeclBitWidth)         \
  X(getFileContents)              \
  X(getFileLocation)              \
  X(getFileName)                  \
  X(getInclusions)                \
  X(getNumArgTypes)               \
  X(getNumDiagnostics)            \
  X(getNumDiagnosticsInSet)       \
  X(getPointeeType)               \
  X(getRange)                     \
  X(getRangeEnd)                  \
  X(getRangeStart)                \
  X(getResultType)                \
  X(getSpellingLocation)          \
  X(getTokenSpelling)             \
  X(getTranslationUnitCursor)     \
  X(getTypeDeclaration)           \
  X(getTypeSpelling)              \
  X(getTypedefDeclUnderlyingType) \
  X(getUnqualifiedType)           \
  X(hashCursor)                   \
  X(isConstQualifiedType)         \
  X(isCursorDefinition)           \
  X(isExpression)                 \
  X(isFunctionTypeVariadic)       \
  X(parseTranslationUnit2)        \
  X(tokenize)                     \
  X(visitChildren)

#define AS_CLANG_MEMBER(name) __typeof__(clang_##name) *(name);
typedef struct {
  CLANG_FUNCTIONS(AS_CLANG_MEMBER)
} Clang;
#undef AS_CLANG_MEMBER

// Filled once, by `clang_load`, and only read afterwards.
extern const Clang *const clang;

bool clang_load(Diag *diag);

typedef struct {
  uint32_t count;
  const CXCursor *items;
} Cursors;

Cursors cursor_children(Arena *out, CXCursor cursor);
// Only the children that are expressions.
Cursors cursor_operands(Arena *out, CXCursor cursor);
Cursors cursor_fields(Arena *out, CXType record);
// Disposes of `string`.
const char *clang_text(Arena *out, CXString string);
// Keyed by `CXCursor *`, for declarations.
GHashTable *cursor_table_new(void);
// A key for a statement or an expression, which can have unequal cursors but has one location.
void *cursor_place(CXCursor cursor);
// Without typedefs and qualifiers.
CXType clang_bare_type(CXType type);

#endif
