# test_orders.py
def test_an_order_reaches_its_mirror(account):
    sql = account.cursor()
    sql.execute("INSERT INTO raw.orders (id, amount) VALUES (%s, %s)", (-1, 25))
    sql.execute("CALL SYSTEM$WAIT(2, 'MINUTES')")

    assert sql.execute("SELECT amount FROM sales.orders_now WHERE id = -1").fetchall() == [(25,)]
