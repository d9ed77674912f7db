(comment) @comment
(block . (expression_statement (string) @doc))
(decorator) @attribute
((decorator) @attribute @deprecated (#match? @attribute "^@[\\w.]*\\bdeprecated\\b"))
((decorator) @attribute @static (#match? @attribute "^@staticmethod\\b"))
((decorator) @attribute @abstract (#match? @attribute "^@[\\w.]*abstractmethod\\b"))
((decorator) @attribute @override (#match? @attribute "^@[\\w.]*\\boverride\\b"))
((decorator) @attribute @property (#match? @attribute "^@[\\w.]*(?:[pP]roperty|reify)\\b"))
((decorator) @attribute @record (#match? @attribute "^@[\\w.]*\\b(?:dataclass|define|frozen)\\b"))
((decorator) @attribute @by_position (#match? @attribute "^@[\\w.]*\\b(?:dataclass|define|frozen)\\b(?![^\\n]*kw_only)"))
; The function that these belong to has the whole signature.
((decorator) @attribute @unlisted
 (#match? @attribute "^@(?:[\\w.]*\\boverload|\\w+\\.(?:setter|deleter))\\b"))

(function_definition
  name: (_) @name parameters: (_) @parameters return_type: (_)? @type body: (_) @body) @is.function
(function_definition "async") @it @async
((function_definition name: (_) @_name) @it @constructor (#match? @_name "^__init__$"))
((function_definition name: (_) @_name) @it @test (#match? @_name "^test"))
((function_definition name: (_) @_name body: (_) @value) @it @incidental
 (#match? @_name "^__getattr__$"))
; Every object has these.
((function_definition name: (_) @_name) @it @override
 (#match? @_name "^__(?:repr|str|eq|ne|hash|new|del|reduce|[gs]etstate|setattr|init_subclass|dir|format)__$"))
((function_definition body: (_ (expression_statement (identifier) @_word))) @it @override
 (#match? @_word "^super$"))
((function_definition body: (_ (expression_statement (call) @_call))) @it @deprecated
 (#match? @_call "(?s)^[\\w.]*warn\\w*\\(.*(?:Deprecation|Future)Warning"))

(parameters (identifier) @name @parameter)
(parameters (default_parameter name: (_) @name value: (_) @value) @parameter)
(typed_default_parameter name: (_) @name type: (_) @type value: (_) @value) @parameter
(typed_parameter (identifier) @name type: (_) @type) @parameter
(typed_parameter (list_splat_pattern (_) @name)) @parameter @rest
(typed_parameter (dictionary_splat_pattern (_) @name)) @parameter @keywords
(parameters (list_splat_pattern (_) @name) @parameter @rest)
(parameters (dictionary_splat_pattern (_) @name) @parameter @keywords)
(keyword_separator) @parameter @rest
(positional_separator) @parameter @by_position

(class_definition name: (_) @name body: (_) @body) @is.class
((class_definition name: (_) @name superclasses: (_) @_bases) @is.enum
 (#match? @_bases "(?:Enum|Flag)\\s*[,)]"))
((class_definition superclasses: (_) @_bases) @it @record
 (#match? @_bases "\\b(?:NamedTuple|BaseModel|BaseSettings)\\b"))
((class_definition superclasses: (_) @_bases) @it @by_position (#match? @_bases "\\bNamedTuple\\b"))
((class_definition superclasses: (_ [(identifier) (attribute) (subscript)] @base))
 (#not-match? @base "^[\\w.]*\\b(?:object|Generic|Protocol|ABC)\\b"))
((class_definition superclasses: (_ [(identifier) (attribute) (subscript)] @base @incidental))
 (#match? @base "^[\\w.]*\\b(?:object|Generic|Protocol|ABC)\\b"))

(assignment left: (identifier) @name type: (_)? @type right: (_)? @value) @is.variable
(assignment left: [(pattern_list (identifier) @name) (tuple_pattern (identifier) @name)]) @is.variable
(assignment right: (assignment) @it @hoisted)
((assignment
   left: [(attribute object: (_) @_self attribute: (_) @name)
          (pattern_list (attribute object: (_) @_self attribute: (_) @name))]
   right: (_) @body) @is.field @hoisted @opaque
 (#match? @_self "^self$"))
((assignment left: (identifier) @_name) @it @unlisted (#match? @_name "^__(?!version__)\\w+__$"))
; A module's own helpers.
((assignment right: (call function: (_) @_maker)) @it @incidental
 (#match? @_maker "\\b(?:TypeVar|ParamSpec|TypeVarTuple|getLogger)$"))
(type_alias_statement left: (type (identifier) @name) right: (_) @value) @is.variable

(import_from_statement module_name: (_) @from name: (dotted_name) @name @target @is.import)
(import_from_statement
  module_name: (_) @from name: (aliased_import name: (_) @target alias: (_) @name) @is.import)
(import_from_statement module_name: (_) @from (wildcard_import) @name @target @is.import)
(import_statement name: (aliased_import name: (_) @from alias: (_) @name) @is.import)
(import_statement name: (dotted_name . (_) @from @name) @is.import @unlisted)
((aliased_import) @it @public (#match? @it "^(\\w+) as \\1$"))

((assignment left: (_) @_name right: (_) @export) (#match? @_name "^__all__$"))
((augmented_assignment left: (_) @_name right: (_) @export) (#match? @_name "^__all__$"))
((call function: (attribute) @_name arguments: (_) @export) (#match? @_name "^__all__\\.(?:extend|append)$"))
((if_statement condition: (_) @_test) @local (#match? @_test "^__name__ *== *.__main__"))
; What a loop leaves behind was never meant for users.
(for_statement) @local
