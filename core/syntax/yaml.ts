export { Document, isAlias, isMap, isNode, isScalar, isSeq, Lexer, parseDocument, stringify, visit } from "yaml";
