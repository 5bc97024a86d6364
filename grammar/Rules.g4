// The rule language. Rules.ebnf says the same in EBNF, and a test keeps the two in step.
//
// A pack is a flat list of statements, each of which starts with its own keyword, so layout is
// free and one token decides nearly every step. pkg/semantic groups them into rules and cases.
grammar Rules;

pack: 'standard' name String statement* EOF;

statement
    : property | relation | offer | declaration | definition | invariant
    | heading | declares | misuse | trap | fix
    | target | unknowns | condition | blame
    ;

property: ('link' | 'made' | 'title' | 'clause' | 'quote' | 'remedy' | 'story') String;
relation: ('extends' | 'unless') names;
offer: 'offers' Number 'of' references;
declaration: ('function' | 'event' | 'hook') name parameters view='view'? ('returns' parameters)?;
definition: 'let' name parameters? '=' expression;
invariant: 'invariant' String (unknowns ':')? expression;

heading: RuleID name name | TraitID;
declares: 'declares' (optional='if' 'present')? references;
misuse: 'misuse' String ('after' references)?;
trap: 'trap' String ('watch' name)?;
fix: 'fix' names;

target: 'on' ('any' ('except' names)? | reference ('with' binding (',' binding)*)?);
binding: name '=' expression;
unknowns: 'for' parameter (',' parameter)*;
condition: ('given' | 'never' | 'find' | 'try') expression;
blame: 'blame' place (',' place)*;
place
    : 'refusal' | 'return' | 'wrap'
    | ('write' | 'check' | 'answer') primary
    | 'unlogged' primary 'in' reference
    | 'event' reference
    ;

names: name (',' name)*;
references: reference (',' reference)*;
reference: name parameters?;
parameters: '(' (slot (',' slot)*)? ')';
slot: typeName indexed='indexed'? name?;
parameter: typeName name;
typeName: name ('[' ']')?;

// What a story has between braces.
placeholder: expression EOF;

// The alternatives go from the tightest operator to the loosest.
expression
    : primary
    | 'can' primary
    | 'old' expression
    | expression 'else' expression
    | <assoc=right> expression '**' expression
    | '-' expression
    | expression ('*' | '/') expression
    | expression ('+' | '-') expression
    | expression ('==' | '!=' | '<' | '<=' | '>' | '>=') expression
    | 'not' expression
    | expression 'and' expression
    | expression 'or' expression
    | <assoc=right> expression 'implies' expression
    | <assoc=right> expression '?' expression ':' expression
    ;

primary
    : Number
    | name arguments? member? index? ('by' primary)?
    | '(' expression ')' index?
    | 'at' name '(' expression ')'
    | 'offers' '(' reference ')'
    | 'again' '(' replacement (',' replacement)* ')'
    | ('any' | 'all' | 'sum') '(' name (name | 'in' expression) ':' expression ')'
    ;

arguments: '(' (expression (',' expression)*)? ')';
member: '.' name;
index: '[' expression ']';
replacement: name ':' expression;

name: Word | 'of' | 'view' | 'present' | 'after' | 'watch' | 'except' | 'refusal' | 'return' | 'write'
    | 'wrap' | 'check' | 'answer' | 'unlogged';

// An id has slashes and hyphens, so it is read together with its keyword.
RuleID: 'rule' [ \t]+ [a-zA-Z0-9_/\-]+;
TraitID: 'trait' [ \t]+ [a-zA-Z0-9_/\-]+;
Word: [a-zA-Z_] [a-zA-Z0-9_]*;
Number: [0-9]+ | '0x' [0-9a-fA-F]+;
String: '"' (~["\\\r\n] | '\\' ~[\r\n])* '"';
Comment: '#' ~[\r\n]* -> skip;
Space: [ \t\r\n]+ -> skip;
Stray: .;
