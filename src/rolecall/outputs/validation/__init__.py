"""Great Expectations on a built warehouse: is each collection a healthy campaign?"""
