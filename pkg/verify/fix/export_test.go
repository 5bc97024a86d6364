package fix

func IsKind(name string) bool { return kindNamed(name) != nil }
