from tests.sync import laptops

company = laptops.company
