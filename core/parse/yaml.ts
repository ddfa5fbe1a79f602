export { Document, isMap, isNode, isScalar, isSeq, Lexer, parseDocument, stringify } from "yaml";
