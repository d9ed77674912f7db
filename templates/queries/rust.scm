(source_file) @file @closed
[(line_comment) (block_comment)] @comment
(attribute_item) @attribute
((attribute_item) @attribute @deprecated (#match? @attribute "^#\\[deprecated\\b"))
((attribute_item) @attribute @unlisted (#match? @attribute "^#\\[doc\\(hidden\\)"))
((attribute_item) @attribute @extensible (#match? @attribute "^#\\[non_exhaustive\\b"))
((attribute_item) @attribute @public (#match? @attribute "^#\\[macro_export\\b"))
((attribute_item) @attribute @private (#match? @attribute "^#\\[cfg\\((?:all\\()?(?:doc)?test\\b"))
((attribute_item) @attribute @test (#match? @attribute "^#\\[(?:\\w+::)?test\\b"))
((attribute (identifier) @_name arguments: (token_tree (identifier) @base @opaque))
 (#match? @_name "^derive$") (#match? @base "^[A-Z]"))
((_ (visibility_modifier) @_word) @it @public (#match? @_word "^pub$"))
(block) @local
(source_file (macro_invocation) @hidden)
(source_file (expression_statement (macro_invocation) @hidden))
(declaration_list (macro_invocation) @hidden)

(mod_item name: (_) @name body: (_) @body) @is.module @closed
; It is in a file of its own.
(mod_item name: (_) @name @from !body) @is.module
(use_declaration argument: (_) @paths) @is.import
(macro_definition name: (_) @name . (_) @body) @is.macro

(function_item
  name: (_) @name type_parameters: (_)? @generics parameters: (_) @parameters
  return_type: (_)? @type body: (_) @body) @is.function
(function_signature_item
  name: (_) @name type_parameters: (_)? @generics parameters: (_) @parameters
  return_type: (_)? @type) @is.function
(function_item (function_modifiers "async")) @it @async
; To become unsafe asks more of users, as to become final does.
[(function_item (function_modifiers "unsafe")) (function_signature_item (function_modifiers "unsafe"))
 (trait_item "unsafe")] @it @final
(trait_item body: (_ [(function_signature_item) (associated_type) (const_item !value)] @it @abstract))
(parameter pattern: (_) @name type: (_) @type) @parameter
(self_parameter) @parameter @type @receiver

(struct_item name: (_) @name type_parameters: (_)? @generics body: (_)? @body) @is.struct @closed
(union_item name: (_) @name type_parameters: (_)? @generics body: (_) @body) @is.union @closed
(enum_item name: (_) @name type_parameters: (_)? @generics body: (_) @body) @is.enum
(trait_item name: (_) @name type_parameters: (_)? @generics body: (_) @body) @is.interface
(type_item name: (_) @name type_parameters: (_)? @generics type: (_) @type @value) @is.type
(associated_type name: (_) @name) @is.type
(const_item name: (_) @name type: (_) @type value: (_)? @value) @is.constant
(static_item name: (_) @name type: (_) @type value: (_)? @body) @is.variable
(field_declaration name: (_) @name type: (_) @type) @is.field
(enum_variant name: (_) @name value: (_)? @value) @is.variant
(enum_variant body: (field_declaration_list) @body) @it
(enum_variant body: (ordered_field_declaration_list) @type) @it
((struct_item body: (ordered_field_declaration_list) @type) @it (#match? @type "^\\(\\s*pub "))

(impl_item
  type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)
         (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)])]
  body: (_) @body) @is.type @extension @closed
(impl_item type: [(reference_type) (tuple_type) (array_type) (primitive_type) (dynamic_type)
                  (pointer_type) (unit_type) (function_type)]) @local
(impl_item trait: (_) @base @opaque)
(impl_item type_parameters: (_) @generics) @it
