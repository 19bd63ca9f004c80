sillage_add_test(host)
sillage_add_test(wide_math)
sillage_add_test(words)
