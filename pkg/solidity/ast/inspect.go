package ast

// Inspect calls visit for node and, wherever visit returns true, for its children in source order.
// It skips the names that nodes declare or select, so each Ident that it visits is a use.
func Inspect(node Node, visit func(Node) bool) {
	if node == nil || !visit(node) {
		return
	}
	w := walker(visit)
	w.declaration(node)
	w.statement(node)
	w.expression(node)
}

type walker func(Node) bool

func (w walker) each(nodes ...Node) {
	for _, node := range nodes {
		Inspect(node, w)
	}
}

func list[N Node](w walker, nodes []N) {
	for _, node := range nodes {
		Inspect(node, w)
	}
}

func (w walker) declaration(node Node) {
	switch n := node.(type) {
	case *File:
		list(w, n.Decls)
	case *Contract:
		list(w, n.Bases)
		w.each(n.Layout)
		list(w, n.Members)
	case *Invocation:
		w.each(n.Name)
		list(w, n.Args)
	case *Function:
		list(w, n.Params)
		list(w, n.Modifiers)
		list(w, n.Returns)
		if n.Body != nil {
			w.each(n.Body)
		}
	case *Variable:
		w.each(n.Type, n.Value)
	case *Struct:
		list(w, n.Fields)
	case *Event:
		list(w, n.Params)
	case *Error:
		list(w, n.Params)
	case *Using:
		w.each(n.Library)
		for _, function := range n.Functions {
			w.each(function.Name)
		}
		w.each(n.Type)
	case *ValueType:
		w.each(n.Underlying)
	}
}

func (w walker) statement(node Node) {
	switch n := node.(type) {
	case *Block:
		list(w, n.Stmts)
	case *ExprStmt:
		w.each(n.X)
	case *Declare:
		for _, variable := range n.Variables {
			if variable != nil {
				w.each(variable)
			}
		}
		w.each(n.Value)
	case *If:
		w.each(n.Cond, n.Then, n.Else)
	case *For:
		w.each(n.Init, n.Cond, n.Post, n.Body)
	case *DoWhile:
		w.each(n.Body, n.Cond)
	case *Return:
		w.each(n.Value)
	case *Emit:
		w.each(n.Call)
	case *Revert:
		w.each(n.Call)
	case *Try:
		w.each(n.Call)
		list(w, n.Returns)
		w.each(n.Body)
		list(w, n.Catches)
	case *Catch:
		list(w, n.Params)
		w.each(n.Body)
	case *Assembly:
		w.each(n.Body)
	case *YulAssign:
		if !n.Let {
			list(w, n.Names)
		}
		w.each(n.Value)
	case *YulSwitch:
		w.each(n.Value)
		list(w, n.Cases)
	case *YulCase:
		w.each(n.Value, n.Body)
	case *YulFunction:
		w.each(n.Body)
	}
}

func (w walker) expression(node Node) {
	switch n := node.(type) {
	case *Unary:
		w.each(n.X)
	case *Binary:
		w.each(n.X, n.Y)
	case *Assign:
		w.each(n.Target, n.Value)
	case *Conditional:
		w.each(n.Cond, n.Then, n.Else)
	case *Tuple:
		list(w, n.Items)
	case *Array:
		list(w, n.Items)
	case *Member:
		w.each(n.X)
	case *Index:
		w.each(n.X, n.Index)
	case *Slice:
		w.each(n.X, n.Low, n.High)
	case *Call:
		w.each(n.Callee)
		list(w, n.Args)
	case *Options:
		w.each(n.X)
		list(w, n.Values)
	case *New:
		w.each(n.Type)
	case *Mapping:
		w.each(n.Key, n.Value)
	case *FunctionType:
		list(w, n.Params)
		list(w, n.Returns)
	}
}
