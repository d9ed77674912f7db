(required_parameter pattern: (_) @name type: (_)? @type value: (_)? @value) @parameter
(optional_parameter pattern: (_) @name type: (_)? @type) @parameter @optional
(required_parameter pattern: (rest_pattern)) @parameter @rest
(required_parameter pattern: (this)) @parameter @ignored
((required_parameter pattern: (identifier) @name type: (_)? @type) @is.field @hoisted
 (#match? @is.field "^(?:public|protected|readonly) "))

(function_signature name: (_) @name parameters: (_) @parameters return_type: (_)? @type) @is.function
(function_declaration return_type: (_) @type) @it
(method_definition return_type: (_) @type) @it
(variable_declarator value: (arrow_function return_type: (_) @type)) @it
(variable_declarator type: (_) @type) @it
(method_signature name: (_) @name parameters: (_) @parameters return_type: (_)? @type) @is.function
((method_signature name: (_) @_name) @it @constructor (#match? @_name "^constructor$"))
(method_signature ["get" "set"]) @it @property @opaque
(abstract_method_signature name: (_) @name parameters: (_) @parameters return_type: (_)? @type)
  @is.function @abstract
(property_signature name: (_) @name type: (_)? @type) @is.field
(property_signature
  name: (_) @name type: (_ (function_type parameters: (_) @parameters return_type: (_) @type))) @is.function
(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value) @is.field
(property_signature "?") @it @optional
(method_signature "?") @it @optional
(public_field_definition "?") @it @optional
(public_field_definition "static") @it @static
(class_body (_ (accessibility_modifier "private")) @it @private)
(class_body (_ (override_modifier)) @it @override)
(type_arguments (object_type) @local)

(abstract_class_declaration name: (_) @name body: (_) @body) @is.class
(interface_declaration name: (_) @name body: (_) @body) @is.interface
(type_alias_declaration name: (_) @name value: (_) @type @value) @is.type
(enum_declaration name: (_) @name body: (_) @body) @is.enum
(enum_body [(enum_assignment name: (_) @name value: (_) @value) (property_identifier) @name] @is.variant) @group
(extends_clause value: (_) @base)
(extends_type_clause type: (_) @base)
(type_alias_declaration value: (intersection_type [(type_identifier) (generic_type)] @base))
(intersection_type (intersection_type [(type_identifier) (generic_type)] @base))
(internal_module name: (_) @name body: (_) @body) @is.module
(ambient_declaration [(module) (statement_block)] @local)
(export_statement (ambient_declaration (_) @it @public))
(export_statement (ambient_declaration (_ (variable_declarator) @it @public)))
(export_statement "=" (identifier) @name @target) @is.export
