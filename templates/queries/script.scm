(program) @file @closed
(comment) @comment
((comment) @comment @deprecated (#match? @comment "(?:^/\\*\\*|\\n\\s*\\*)\\s*@deprecated\\b"))
((comment) @comment @unlisted (#match? @comment "(?:^/\\*\\*|\\n\\s*\\*)\\s*@(?:internal|private|ignore|hidden)\\b"))
(decorator) @attribute

(export_statement declaration: (_) @it @public)
(export_statement declaration: (_ (variable_declarator) @it @public))
(export_statement "default" @name @is.export declaration: (_ name: (_) @target))
(export_statement "default" @name value: (identifier) @target) @is.export
(export_statement "default" @name value: (_) @is.variable @public @opaque)
(export_statement
  (export_clause (export_specifier name: (_) @name @target !alias) @is.export)
  source: (_)? @from)
(export_statement
  (export_clause (export_specifier name: (_) @target alias: (_) @name) @is.export)
  source: (_)? @from)
(export_statement "*" @name @target source: (_) @from) @is.export
(export_statement (namespace_export (_) @name) source: (_) @from) @is.export
(import_statement
  (import_clause (named_imports (import_specifier name: (_) @name @target !alias) @is.import))
  source: (_) @from)
(import_statement
  (import_clause (named_imports (import_specifier name: (_) @target alias: (_) @name) @is.import))
  source: (_) @from)
(import_statement (import_clause (namespace_import (_) @name) @is.import) source: (_) @from)
(import_statement (import_clause (identifier) @name @is.import @optional) source: (_) @from)

(function_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @is.function
(generator_function_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @is.function
(class_declaration name: (_) @name body: (_) @body) @is.class
(variable_declarator name: (identifier) @name value: (_)? @value) @is.variable
(variable_declarator name: (object_pattern (shorthand_property_identifier_pattern) @name)) @is.variable
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function parameters: (_) @parameters body: (_) @body)
          (function_expression parameters: (_) @parameters body: (_) @body)]) @is.function
(class_body (method_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @is.function)
((method_definition name: (_) @_name) @it @constructor (#match? @_name "^constructor$"))
(method_definition ["get" "set"]) @it @property @opaque
(method_definition "static") @it @static
(method_definition "async") @it @async
(function_declaration "async") @it @async
((method_definition body: (_ (expression_statement
   (assignment_expression left: (member_expression object: (this) property: (_) @name) right: (_) @body)
   @is.field @hoisted @opaque))))

; What a callback or a statement at the top defines is its own.
((call_expression function: (_) @_runner arguments: (_ . (string) @name (_) @body .)) @is.function @test
 (#match? @_runner "^(?:it|test)(?:\\.(?:only|concurrent|serial|(?:run|skip)If\\(.*\\)))?$"))
(statement_block [(lexical_declaration) (variable_declaration) (function_declaration)] @local)
(for_statement) @local
