(program) @file @closed
[(line_comment) (block_comment)] @comment
((block_comment) @comment @deprecated (#match? @comment "@deprecated\\b"))
(package_declaration [(identifier) (scoped_identifier)] @name) @is.module @private
(import_declaration (scoped_identifier name: (_) @name @target) @from) @is.import
(exports_module_directive package: (_) @name !modules) @is.module @public
[(block) (constructor_body)] @local
(object_creation_expression (class_body) @local)

(_ (modifiers ["public" "protected"])) @it @public
(_ (modifiers "private")) @it @private
(_ (modifiers "static")) @it @static
(_ (modifiers "abstract")) @it @abstract
(_ (modifiers "final")) @it @final
((_ (modifiers (_ name: (_) @_name))) @it @deprecated (#match? @_name "^Deprecated$"))
((_ (modifiers (_ name: (_) @_name))) @it @override (#match? @_name "^Override$"))
((_ (modifiers (_ name: (_) @_name))) @it @test (#match? @_name "Test$"))
((_ (modifiers (_ name: (_) @_name))) @it @unlisted (#match? @_name "^(?:VisibleForTesting|Internal)"))
; A head is shown without its annotations.
[(annotation) (marker_annotation)] @comment @opaque

(class_declaration name: (_) @name type_parameters: (_)? @generics body: (_) @body) @is.class @closed
(record_declaration name: (_) @name body: (_) @body) @is.class @closed @record
(record_declaration parameters: (_ (formal_parameter type: (_) @type name: (_) @name) @is.field @public))
(interface_declaration name: (_) @name type_parameters: (_)? @generics body: (_) @body) @is.interface
(annotation_type_declaration name: (_) @name body: (_) @body) @is.interface
(enum_declaration name: (_) @name body: (_) @body) @is.enum @closed
(enum_constant name: (_) @name body: (_)? @body) @is.variant @public @closed
(superclass (_) @base)
(super_interfaces (type_list (_) @base))
(extends_interfaces (type_list (_) @base))

(method_declaration
  type_parameters: (_)? @generics type: (_) @type name: (_) @name parameters: (_) @parameters
  body: (_)? @body) @is.function
(interface_body (method_declaration !body) @it @abstract)
(constructor_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @is.function @constructor
(annotation_type_element_declaration type: (_) @type name: (_) @name value: (_)? @value) @is.field
(formal_parameter type: (_) @type name: (_) @name) @parameter
(spread_parameter (_) @type . (variable_declarator name: (_) @name)) @parameter @rest
(field_declaration type: (_) @type declarator: (_ name: (_) @name value: (_)? @value)) @is.field
(constant_declaration type: (_) @type declarator: (_ name: (_) @name value: (_)? @value)) @is.constant
