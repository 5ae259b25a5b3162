"""Check the answers to large inputs on which the reference gave none.

What only size can break is mostly a narrow integer. So the program is compared with a copy of
itself in which none can overflow, once that copy has agreed with it on the judged inputs.
"""
