sillage_add_test(host)
