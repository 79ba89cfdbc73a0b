package dev.tenon.client.internal.hcl;

import dev.tenon.client.internal.hcl.operators.Operators;

/** The binary operators. */
public enum Infix {
  OR(Operators.OR, 1),
  AND(Operators.AND, 2),
  EQUAL(Operators.EQUAL, 3),
  NOT_EQUAL(Operators.NOT_EQUAL, 3),
  LESS(Operators.LESS, 4),
  LESS_OR_EQUAL(Operators.LESS_OR_EQUAL, 4),
  GREATER(Operators.GREATER, 4),
  GREATER_OR_EQUAL(Operators.GREATER_OR_EQUAL, 4),
  ADD(Operators.ADD, 5),
  SUBTRACT(Operators.SUBTRACT, 5),
  MULTIPLY(Operators.MULTIPLY, 6),
  DIVIDE(Operators.DIVIDE, 6),
  MODULO(Operators.MODULO, 6);

  private final Operators operator;
  private final int precedence;

  Infix(Operators operator, int precedence) {
    this.operator = operator;
    this.precedence = precedence;
  }

  public String symbol() {
    return operator.symbol();
  }

  Operators operator() {
    return operator;
  }

  /** A higher number binds more tightly. */
  public int precedence() {
    return precedence;
  }
}
