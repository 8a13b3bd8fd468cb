from tests.sharing import laptops

company = laptops.company
