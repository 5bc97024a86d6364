// Solidity from 0.4 on, with Yul.
//
// Nearly every decision takes one token, so that a cold parser has little to learn:
//  - A local declaration is an expression followed by a name. The tree builder checks that the
//    expression is a type.
//  - Binary operators form a flat list. The tree builder applies their precedence.
//  - Words that are keywords only in some places, such as 'from', 'error' and the units, reach the
//    parser as Identifier everywhere else. See pkg/solidity/parser/keywords.go.
//
// The builder reads labels only, so the parser need not keep lists of children.
grammar Solidity;

// The '{' that opens call options, as in f{value: 1}(), and never a block.
tokens { OptionsBrace }

sourceUnit: items+=sourceItem* EOF;

sourceItem
    : directive=Pragma
    | imported=importDirective
    | contract=contractDefinition
    | decl=declaration
    ;

importDirective
    : 'import' (
        file=TextString ('as' alias=Identifier)?
        | ('*' 'as' alias=Identifier | '{' symbols+=importSymbol (',' symbols+=importSymbol)* '}') 'from' file=TextString
    ) ';'
    ;

importSymbol: name=Identifier ('as' alias=Identifier)?;

contractDefinition
    : isAbstract='abstract'? kind=('contract' | 'interface' | 'library') name=Identifier
      ('is' bases+=invocation (',' bases+=invocation)* | 'layout' 'at' layout=expression)*
      '{' members+=declaration* '}'
    ;

invocation: name=path args=arguments?;

path: names+=Identifier ('.' names+=Identifier)*;

declaration
    : variable=stateVariable
    | function=functionDefinition
    | structure=structDefinition
    | enumeration=enumDefinition
    | signal=eventOrError
    | using=usingDirective
    | valueType=valueTypeDefinition
    ;

stateVariable
    : typ=typeName
      (flags+=('public' | 'private' | 'internal' | 'constant' | 'immutable' | 'transient') | overrides=overrideSpecifier)*
      name=Identifier ('=' value=expression)? ';'
    ;

functionDefinition
    : (
        kind='function' name=Identifier? params=parameters
        | kind='modifier' name=Identifier params=parameters?
        | kind=('constructor' | 'fallback' | 'receive') params=parameters
      )
      (
        flags+=('public' | 'private' | 'internal' | 'external' | 'pure' | 'view' | 'constant' | 'payable' | 'virtual')
        | overrides=overrideSpecifier
        | modifiers+=invocation
      )*
      ('returns' results=parameters)? (body=block | ';')
    ;

overrideSpecifier: 'override' ('(' path (',' path)* ')')?;

structDefinition: 'struct' name=Identifier '{' (fields+=parameter ';')* '}';

enumDefinition: 'enum' name=Identifier '{' (members+=Identifier (',' members+=Identifier)*)? '}';

eventOrError: kind=('event' | 'error') name=Identifier params=parameters isAnonymous='anonymous'? ';';

usingDirective
    : 'using' (library=path | '{' functions+=usingFunction (',' functions+=usingFunction)* '}')
      'for' ('*' | typ=typeName) isGlobal='global'? ';'
    ;

usingFunction
    : name=path ('as' op=('+' | '-' | '*' | '/' | '%' | '&' | '|' | '^' | '~' | '==' | '!=' | '<' | '>' | '<=' | '>='))?
    ;

valueTypeDefinition: 'type' name=Identifier 'is' typ=typeName ';';

parameters: '(' (items+=parameter (',' items+=parameter)*)? ')';

parameter: typ=typeName flag=('memory' | 'storage' | 'calldata' | 'indexed')? name=Identifier?;

typeName: (builtin=builtinType | name=path) dimensions+=dimension*;

dimension: '[' length=expression? ']';

builtinType
    : elementary=ElementaryType 'payable'?
    | 'mapping' '(' key=parameter '=>' value=parameter ')'
    | 'function' params=parameters flags+=('internal' | 'external' | 'pure' | 'view' | 'constant' | 'payable')*
      ('returns' results=parameters)?
    ;

// Statements

block: '{' statements+=statement* '}';

statement
    : body=block
    | keyword='unchecked' body=block
    | keyword='if' '(' value=expression ')' then=statement ('else' otherwise=statement)?
    | keyword='for' '(' first=simpleStatement? ';' value=expression? ';' post=expression? ')' then=statement
    | keyword='while' '(' value=expression ')' then=statement
    | keyword='do' then=statement 'while' '(' value=expression ')' ';'
    | keyword='try' value=expression ('returns' results=parameters)? body=block catches+=catchClause+
    | keyword='assembly' TextString? ('(' TextString (',' TextString)* ')')? assembly=yulBlock
    | keyword='return' value=expression? ';'
    | keyword=('emit' | 'revert') value=expression ';'
    | keyword=('break' | 'continue' | 'throw') ';'
    | first=simpleStatement ';'
    ;

simpleStatement
    : isVar='var' head=operand ('=' value=expression)?
    | subject=expression (location=('memory' | 'storage' | 'calldata')? name=Identifier ('=' value=expression)?)?
    ;

catchClause: 'catch' name=Identifier? params=parameters? body=block;

// Expressions

expression
    : head=operand (
        operators+=('**' | '*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '&' | '^' | '|'
            | '<' | '>' | '<=' | '>=' | '==' | '!=' | '&&' | '||')
        operands+=operand
      )*
      (
        '?' then=expression ':' otherwise=expression
        | assign=('=' | '+=' | '-=' | '*=' | '/=' | '%=' | '|=' | '&=' | '^=' | '<<=' | '>>=') value=expression
      )?
    ;

operand
    : prefixes+=('!' | '~' | '-' | '+' | '++' | '--' | 'delete')*
      (name=(Identifier | 'payable' | 'type') | other=primary)
      suffixes+=suffix*
    ;

primary
    : number=Number unit=Unit?
    | boolean=('true' | 'false')
    | texts+=(TextString | HexString)+
    | builtin=builtinType
    | 'new' created=(Identifier | ElementaryType) 'payable'?
    | '(' components+=component (',' components+=component)* ')'
    | '[' elements+=expression (',' elements+=expression)* ']'
    ;

component: (value=expression (location=('memory' | 'storage' | 'calldata')? name=Identifier)?)?;

suffix
    : '.' member=Identifier
    | args=arguments
    | '[' low=expression? (colon=':' high=expression?)? ']'
    | OptionsBrace settings=namedValues '}'
    | step=('++' | '--')
    ;

arguments: '(' (values+=expression (',' values+=expression)* | '{' named=namedValues? '}')? ')';

namedValues: names+=Identifier ':' values+=expression (',' names+=Identifier ':' values+=expression)*;

// Yul

yulBlock: '{' statements+=yulStatement* '}';

yulStatement
    : body=yulBlock
    | keyword='let' (names=yulNames | '(' names=yulNames ')') (':=' value=yulExpression)?
    | keyword='if' value=yulExpression body=yulBlock
    | keyword='for' first=yulBlock value=yulExpression post=yulBlock body=yulBlock
    | keyword='switch' value=yulExpression cases+=yulCase+
    | keyword='function' name=path '(' names=yulNames? ')' ('->' results=yulNames)? body=yulBlock
    | keyword=('break' | 'continue' | 'leave')
    // A label, a stack assignment and a bare value are Solidity 0.4's instruction style.
    | subject=yulExpression ((',' names=yulNames)? ':=' value=yulExpression | label=':')?
    | label='=' ':' Identifier
    ;

yulCase: ('case' value=yulExpression | 'default') body=yulBlock;

yulNames: names+=path (',' names+=path)*;

yulExpression
    : name=path (open='(' (args+=yulExpression (',' args+=yulExpression)*)? ')')?
    | literal=(Number | TextString | HexString | 'true' | 'false')
    ;

// Tokens. The lexer reads bytes, and sees each byte above 127 as 127.

Pragma: 'pragma' [ \t\r\n] ~';'* ';';

ElementaryType
    : 'address' | 'bool' | 'string' | 'byte'
    | 'bytes' ([1-9] | [12] [0-9] | '3' [0-2])?
    | 'u'? 'int' IntegerBits?
    | 'u'? 'fixed' ([0-9]+ 'x' [0-9]+)?
    ;

fragment IntegerBits
    : '8' | '16' | '24' | '32' | '40' | '48' | '56' | '64' | '72' | '80' | '88' | '96'
    | '1' ('04' | '12' | '20' | '28' | '36' | '44' | '52' | '60' | '68' | '76' | '84' | '92')
    | '2' ('00' | '08' | '16' | '24' | '32' | '40' | '48' | '56')
    ;

Unit: 'wei' | 'gwei' | 'szabo' | 'finney' | 'ether' | 'seconds' | 'minutes' | 'hours' | 'days' | 'weeks' | 'years';

Identifier: [a-zA-Z_$] [a-zA-Z0-9_$]*;

Number: '0' [xX] [0-9a-fA-F_]+ | (Digits ('.' Digits)? | '.' Digits) ([eE] '-'? Digits)?;

fragment Digits: [0-9] [0-9_]*;

HexString: 'hex' ('"' [0-9a-fA-F_]* '"' | '\'' [0-9a-fA-F_]* '\'');

TextString: 'unicode'? ('"' (~["\\\r\n] | Escape)* '"' | '\'' (~['\\\r\n] | Escape)* '\'');

fragment Escape: '\\' ('\r\n' | .);

// The scanner drops comments and white space, and turns the last two tokens into errors.

Comment: '//' ~[\r\n]* | '/*' (~'*' | '*'+ ~[*/])* '*'+ '/';

Space: [ \t\r\n\f]+;

OpenComment: '/*';

Stray: .;
