package jsontree

// Flawed is the old name of HasSyntaxError.
func (n Node) Flawed() bool { return n.HasSyntaxError() }

// Damaged is the old name of IsGuessed.
func (n Node) Damaged() bool { return n.IsGuessed() }
