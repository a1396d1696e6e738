"""The lab's pictures, which are drawn from a run's arrays and not from a worksheet's figure."""
