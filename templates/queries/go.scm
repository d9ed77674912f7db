(comment) @comment
((comment) @comment @deprecated (#match? @comment "^// ?Deprecated:"))
(package_clause (_) @name) @is.module @private
((comment) @file @unlisted (#match? @file "^//go:build .*\\b(?:ignore|tools)\\b"))
(block) @local

(function_declaration
  name: (_) @name type_parameters: (_)? @generics parameters: (_) @parameters result: (_)? @type
  body: (_)? @body) @is.function
((function_declaration name: (_) @_name parameters: (_) @_takes) @it @test
 (#match? @_name "^(?:Test|Fuzz)") (#match? @_takes "\\*testing\\."))
(method_declaration
  receiver: (_ (parameter_declaration
    type: [(type_identifier) @target (generic_type type: (_) @target)
           (pointer_type [(type_identifier) @target (generic_type type: (_) @target)])]))
  name: (_) @name parameters: (_) @parameters result: (_)? @type body: (_)? @body) @is.method @extension
(method_declaration receiver: (_ (parameter_declaration type: (pointer_type)))) @it @receiver
(parameter_declaration name: (_) @name type: (_) @type) @parameter
(parameter_declaration !name type: (_) @type) @parameter
(variadic_parameter_declaration name: (_)? @name type: (_) @type) @parameter @rest

(type_spec name: (_) @name type_parameters: (_)? @generics) @is.type
(type_spec type: (_) @type) @it
(type_spec name: (_) @name type: (struct_type (_) @body)) @is.struct
(type_spec name: (_) @name type: (interface_type "{" @body)) @is.interface
(type_alias name: (_) @name type: (_) @type @value) @is.type
(field_declaration name: (_) @name type: (_) @type) @is.field
(field_declaration !name type: (_) @base)
(method_elem name: (_) @name parameters: (_) @parameters result: (_)? @type) @is.method @abstract
(interface_type (type_elem) @base)

(const_declaration (const_spec name: (identifier) @name type: (_)? @type value: (_)? @value) @is.constant) @group
(var_spec name: (_) @name type: (_)? @type value: (_)? @value) @is.variable

(import_spec name: (_) @name path: (_) @from) @is.import @private
(import_spec !name path: (_) @name @from) @is.import @private
