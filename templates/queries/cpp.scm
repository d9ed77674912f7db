(namespace_definition name: (_) @name body: (_) @body) @is.module
(namespace_definition !name) @local
; Users need not name an inline namespace.
(namespace_definition "inline") @it @ignored
((namespace_definition name: (_) @_name) @it @unlisted
 (#match? @_name "(?:^|::)(?:details?|internal|impl|priv)(?:$|::|_)"))

(class_specifier name: (_) @name body: (_) @body) @is.class @closed
(base_class_clause
  (access_specifier ["public" "protected"]) . [(type_identifier) (qualified_identifier) (template_type)] @base)
((struct_specifier (base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base) @_bases)
 (#not-match? @_bases "\\b(?:public|protected|private)\\b"))
(field_declaration_list (access_specifier ["public" "protected"]) @section @public)
(field_declaration_list (access_specifier "private") @section @private)
(friend_declaration) @local
(template_parameter_list) @attribute
(template_parameter_list) @local
(alias_declaration name: (_) @name type: (_) @type) @is.type
(using_declaration (qualified_identifier) @paths) @is.export

(optional_parameter_declaration
  type: (_) @type declarator: (_)? @declarator default_value: (_) @value) @parameter
(variadic_parameter_declaration type: (_) @type) @parameter @rest
(field_declaration default_value: (_) @value) @it
(field_declaration (storage_class_specifier "static")) @it @static
(function_definition (delete_method_clause)) @it @private
(function_definition (pure_virtual_clause)) @it @abstract
((field_declaration) @it @abstract (#match? @it "^virtual\\b[^;]*=\\s*0\\s*;"))
((field_declaration) @it @override (#match? @it "\\)[\\w\\s]*\\boverride\\b"))

; GoogleTest's
((function_definition !type
   declarator: (function_declarator
     declarator: (identifier) @_macro
     parameters: (parameter_list (_) (parameter_declaration) @name))
   body: (_) @body) @is.function @test
 (#match? @_macro "^(?:TYPED_)?TEST(?:_[FP])?$"))
