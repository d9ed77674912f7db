(formal_parameters [(identifier) (object_pattern) (array_pattern)] @name @parameter)
(formal_parameters (assignment_pattern left: (_) @name right: (_) @value) @parameter)
(formal_parameters (rest_pattern (_) @name) @parameter @rest)
(class_heritage (_) @base)
(field_definition property: (_) @name value: (_)? @value) @is.field

; CommonJS
(program (expression_statement (call_expression) @hidden))
((assignment_expression left: (member_expression object: (_) @_holder property: (_) @name) right: (_) @value)
 @is.variable @public (#match? @_holder "^(?:module\\.)?exports$"))
((assignment_expression
   left: (member_expression object: (_) @_holder property: (_) @name)
   right: [(arrow_function parameters: (_) @parameters body: (_) @body)
           (function_expression parameters: (_) @parameters body: (_) @body)])
 @is.function (#match? @_holder "^(?:module\\.)?exports$"))
((assignment_expression
   left: (member_expression object: (_) @_holder property: (_) @name) right: (identifier) @target)
 @is.import (#match? @_holder "^(?:module\\.)?exports$"))
((assignment_expression left: (_) @_whole right: (identifier) @name @target) @is.export
 (#match? @_whole "^module\\.exports$"))
((assignment_expression left: (_) @_whole right: (object (pair key: (_) @name) @is.variable @public @opaque))
 (#match? @_whole "^module\\.exports$"))
((assignment_expression
   left: (_) @_whole
   right: (object [(shorthand_property_identifier) @name @target
                   (pair key: (_) @name value: (identifier) @target)] @is.export))
 (#match? @_whole "^module\\.exports$"))
((assignment_expression
   left: (_) @_whole
   right: (object [(method_definition name: (_) @name parameters: (_) @parameters body: (_) @body)
                   (pair key: (_) @name
                         value: [(arrow_function parameters: (_) @parameters body: (_) @body)
                                 (function_expression parameters: (_) @parameters body: (_) @body)])]
          @is.function @public))
 (#match? @_whole "^module\\.exports$"))
((variable_declarator
   name: (identifier) @name value: (call_expression function: (_) @_loader arguments: (_ (string) @from)))
 @is.import (#match? @_loader "^require$"))
