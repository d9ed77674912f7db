(comment) @comment
((comment) @comment @deprecated (#match? @comment "[@\\\\]deprecated\\b"))

(preproc_def name: (_) @name value: (_)? @value) @is.macro
(preproc_function_def name: (_) @name parameters: (_) @parameters value: (_)? @body) @is.macro
; A header's own helpers.
((preproc_function_def name: (_) @_name) @it @unlisted
 (#match? @_name "(?:^|_)INTERNAL_|_IMPL_?$"))
(preproc_params (identifier) @name @parameter)
(preproc_params "..." @parameter @rest)

((function_definition type: (_)? @type declarator: (_) @declarator body: (_)? @body) @is.function
 (#not-match? @declarator "^(?:TYPED_)?TEST(?:_[FP])?\\("))
(declaration type: (_)? @type declarator: (_) @declarator) @is.variable
(field_declaration type: (_) @type declarator: (_) @declarator) @is.field
(type_definition type: (_) @type declarator: (_) @declarator) @is.type
(parameter_declaration type: (_) @type declarator: (_)? @declarator) @parameter
((parameter_list _ @parameter @rest) (#match? @parameter "^\\.\\.\\.$"))
((_ (attribute_declaration) @_attribute) @it @deprecated (#match? @_attribute "deprecated"))
(compound_statement) @local

; The name that a typedef gives comes first, so the tag is another name for it.
(type_definition type: (_ body: (_)) declarator: (type_identifier)) @it @ignored
(type_definition type: (struct_specifier body: (_)) @is.struct declarator: (type_identifier) @name)
(type_definition type: (union_specifier body: (_)) @is.union declarator: (type_identifier) @name)
(type_definition type: (enum_specifier body: (_)) @is.enum declarator: (type_identifier) @name)
(struct_specifier body: (_) @body) @is.struct
(union_specifier body: (_) @body) @is.union
(enum_specifier body: (_) @body) @is.enum
(struct_specifier name: (_) @name body: (_)) @is.struct
(union_specifier name: (_) @name body: (_)) @is.union
(enum_specifier name: (_) @name body: (_)) @is.enum
(enumerator_list (enumerator name: (_) @name value: (_)? @value) @is.variant) @group
((enum_specifier body: (_ (enumerator) @it @hoisted)) @_enum
 (#not-match? @_enum "^enum\\s+(?:class|struct)\\b"))
