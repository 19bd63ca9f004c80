sillage_add_test(host)
sillage_add_test(wide_math)
